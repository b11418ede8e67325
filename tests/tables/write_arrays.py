"""Writes the files of real_programs_test.c into the current directory, with NumPy and h5py."""

import h5py
import numpy as np

TIMES = np.array([0.0, 1.0, 2.0])
POSITIONS = np.array([5.0, np.nan, -7.5])
MATRIX = np.column_stack([TIMES, POSITIONS])


def write_numpy_files() -> None:
    np.save("matrix.npy", MATRIX)
    np.save("fortran.npy", np.asfortranarray(MATRIX).astype(">f4"))
    np.save("half.npy", MATRIX.astype("f2"))
    np.save("transposed.npy", MATRIX.T)
    np.save("scalar.npy", 3.5)
    np.save("cube.npy", np.zeros((2, 2, 2)))
    np.save("pickle.npy", np.array([{}]))

    members = [("t", "m8[ms]"), ("label", "U3"), ("n", "i2"), ("p", "f8", (5,)), ("inner", [("µ", "u1")])]
    records = [(1, "a", -1, range(5), (200,)), (2, "b", 3, range(5, 10), (7,))]
    np.save("records.npy", np.array(records, np.dtype(members, align=True)))

    np.savez("named.npz", t=TIMES, x=POSITIONS, T=300, m=MATRIX, row=TIMES[None], z=TIMES * 1j)
    np.savez_compressed("unnamed.npz", MATRIX)


def write_hdf5_file() -> None:
    with h5py.File("other.h5", "w") as file:
        file["y"] = TIMES

    with h5py.File("run.h5", "w", userblock_size=512) as file:
        file.attrs["noise"] = 0.25
        file["energy"] = 2.5
        file.create_dataset("first/t", data=TIMES).attrs["units"] = "ms"
        file.create_dataset("first/x", data=POSITIONS, compression="gzip").attrs["unit"] = np.bytes_("cm")
        file["second/x"] = TIMES
        file.create_dataset("m", data=MATRIX).attrs["units"] = ["ms", "km"]
        file["records"] = np.array([(1, 2.0, b"a"), (3, 4.0, b"b")], [("u", "i4"), ("v", "f4"), ("label", "S1")])
        packed = file.create_dataset("packed", data=np.array([2, -99], "i2"))
        packed.attrs.update(scale_factor=0.5, add_offset=10, _FillValue=-99)
        file.create_dataset("huge", (10**10,), "f8", chunks=(1000,))
        file["y"] = h5py.ExternalLink("other.h5", "y")


write_numpy_files()
write_hdf5_file()
