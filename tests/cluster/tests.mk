# make test-cluster runs against a real Slurm of two nodes, which it starts on this machine and stops again.
.PHONY: test-cluster
test-cluster: $(BINARY)
	@kit/setup/packages require cluster
	@ROOT=$(call quote,$(CURDIR)) FIELDBOOK_BUILD=$(call quote,$(abspath $(BUILD))) tests/cluster/run
