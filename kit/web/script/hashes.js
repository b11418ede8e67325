// Saving a run, and holding a figure's run to its manifest. No hash is shown that `fieldbook run` would not reach.

const code = (text) => element("code", {}, text);

class Hashes {
  #figure;
  #expected;
  #saving = false;
  #verdict = element("span", { role: "status" });
  #shownVerdict = null;

  // `expected` is the hash that the opened run should end on, if that is known.
  constructor(figure, expected) {
    this.#figure = figure;
    this.#expected = figure.machine.call("has_state") ? expected : undefined;
    if (!this.#expected) return;

    const check = button({ onclick: () => figure.act(() => this.#check()) }, "Step to its end");
    this.node = element("p", { class: "live-check" }, this.#verdict, check);
  }

  // Why this page's hashes may not be the program's; empty if there is no reason to think so.
  #doubt() {
    const { machine } = this.#figure;
    const { code: study } = machine;
    if (study.doubt || study.probed) return study.doubt;

    study.probed = true;
    if (machine.text("probe", study.probe.ticks) !== study.probe.hash) {
      study.doubt =
        "its model reaches another state in a browser, where a size_t, a long and a pointer have only 32 bits";
    }
    return study.doubt;
  }

  // The file is written once any seek has arrived.
  save() {
    this.#figure.machine.call("pause", true);
    this.#saving = true;
  }

  #write() {
    const { machine, study } = this.#figure;
    const doubt = this.#doubt();
    const name = `${study.name}-run.json`;
    download(name, new Blob([machine.text("run_file", !doubt)], { type: "application/json" }));

    const program = document.querySelector("script[data-program]")?.dataset.program ?? "fieldbook";
    const command = code(`${program} run ${name}`);
    if (!machine.call("has_state")) this.#figure.say("Saved. ", command, " replays it.");
    else if (doubt) this.#figure.say("Saved. ", command, ` replays it, though not to the last bit: ${doubt}.`);
    else this.#figure.say("Saved. ", command, " replays it, to the hash ", code(machine.text("hash")), ".");
  }

  #check() {
    const { machine } = this.#figure;
    this.#figure.reopen();
    machine.call("pause", true);
    machine.call("seek", machine.call("end"));
  }

  #judge() {
    const { machine } = this.#figure;
    const ticks = machine.call("end");
    const ended = machine.call("tick") === ticks && !machine.call("seeking");
    if (!ended || !machine.call("is_as_opened")) {
      return { state: "open", words: ["The run behind this figure ended on the hash ", code(this.#expected), "."] };
    }

    const hash = machine.text("hash");
    const steps = `${ticks.toLocaleString("en")} steps`;
    if (hash === this.#expected) {
      return {
        state: "same",
        words: [`After ${steps}, your browser has reached the figure’s own hash, `, code(hash), "."],
      };
    }

    const doubt = this.#doubt();
    if (doubt) return { state: "unknown", words: [`This page cannot reach the figure’s hash: ${doubt}.`] };
    return {
      state: "different",
      words: [`After ${steps}, your browser is not at the figure’s hash, `, code(this.#expected), "."],
    };
  }

  show() {
    if (this.#saving && !this.#figure.machine.call("seeking")) {
      this.#saving = false;
      this.#write();
    }
    if (!this.#expected) return;

    const { state, words } = this.#judge();
    if (state === this.#shownVerdict) return;
    this.#shownVerdict = state;
    this.node.dataset.verdict = state;
    this.#verdict.replaceChildren(...words);
  }
}
