// Added to each page that `make watch` serves: reloads it when the site is rebuilt. The server answers only once it
// has something new, and is away for a moment whenever the program restarts.
(async (edition) => {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 200));
  const ask = () => fetch(`/.changes/${edition}`).then((answer) => answer.text());

  for (;;) {
    // A browser opens few connections to a server, so pages in the background must not hold them.
    const latest = document.hidden ? null : await ask().catch(() => null);
    if (latest && latest !== edition) return location.reload();
    await pause();
  }
})(document.currentScript.dataset.edition);
