// @ts-check
// The view Sets: the meanings with how much is left of each, and one of them open.

const MEANINGS_LISTED = 1500;

/** @type {ReviewedMeaning | undefined} */
let review;

/** @type {{of: Overview, node: HTMLElement, update: () => void} | undefined} */
let meaningList;

const showsMorphemes = () => place.parts === "morphemes";

/** @param {Overview} own */
const proposingRuns = (own) => own.runs.filter((run) => run.status === "finished" && run.has_sets);

/** @type {(meaning: string) => string} */
const meaningAddress = (meaning) => addressIn("sets", { ...place, meaning, word: "" });

/**
 * The meaning before or after the open one; or the next that has words to review, if any has.
 * @param {-1 | 1 | "open"} step
 */
function neighbour(step) {
  const all = overview?.meanings ?? [];
  const at = all.findIndex((own) => own.name === review?.meaning);
  if (step !== "open") return all[at + step]?.name;
  const others = [...all.slice(at + 1), ...all.slice(0, at)];
  return (others.find((own) => own.to_review) ?? all[at + 1])?.name;
}

/** @param {string | undefined} meaning */
function openMeaning(meaning) {
  if (meaning !== undefined) location.hash = meaningAddress(meaning);
}

/** @param {Overview} own */
function buildMeaningList(own) {
  const [figures, list] = [el("div", { id: "progress" }), el("ul")];
  /** @type {Map<string, HTMLElement>} */
  const items = new Map();
  /** @param {MeaningProgress} meaning */
  const mark = ({ name, to_review: left }) => {
    const item = items.get(name);
    item?.classList.toggle("done", !left);
    item?.lastChild?.replaceWith(small(left || "✓"));
  };
  const drawItems = () => {
    const wanted = folded(search.value.trim());
    const found = own.meanings.filter(
      (x) => folded(x.name).includes(wanted) && (!onlyOpen.checked || x.to_review),
    );
    items.clear();
    const drawn = found.slice(0, MEANINGS_LISTED).map((meaning) => {
      /** @param {MouseEvent} event */
      const onclick = (event) => {
        item.setAttribute("href", meaningAddress(meaning.name));
        if (!event.ctrlKey && !event.metaKey) node.classList.remove("open");
      };
      const attributes = { href: meaningAddress(meaning.name), onclick, tabindex: -1 };
      const item = el("a", attributes, el("bdi", null, meaning.name), small());
      items.set(meaning.name, item);
      mark(meaning);
      return el("li", null, item);
    });
    const more = found.length - drawn.length;
    refill(list, drawn, more > 0 && caption(`Search to find the other ${number(more)}.`));
    update();
  };
  const update = () => {
    const left = own.meanings.filter((meaning) => meaning.to_review);
    const [done, all] = [own.meanings.length - left.length, own.meanings.length];
    const words = left.reduce((sum, meaning) => sum + meaning.to_review, 0);
    refill(
      figures,
      el("b", null, `${number(done)} of ${some(all, "meaning")} reviewed`),
      el("progress", { max: all, value: done }),
      small(words ? `Left to review: ${some(words, "word")}` : "Every word has your judgement."),
    );
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const open = own.meanings.find((meaning) => meaning.name === review?.meaning);
    if (open) mark(open);
    const item = items.get(open?.name ?? "");
    item?.setAttribute("aria-current", "true");
    requestAnimationFrame(() => {
      const top = (item?.offsetTop ?? list.scrollTop) - list.scrollTop;
      if (top < 0 || top > list.clientHeight - 30) list.scrollTop += top - list.clientHeight / 2;
    });
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => {
    const exact = [...items.keys()].find((name) => folded(name) === folded(search.value.trim()));
    if (key !== "Enter" && key !== "Escape") return;
    if (key === "Enter") openMeaning(exact ?? [...items.keys()][0]);
    search.value = "";
    drawItems();
    node.classList.remove("open");
    setTimeout(focusCursor);
  };
  const search = fill(
    searchBox("meanings", "Find a meaning", "Find a meaning"),
    {
      oninput: drawItems,
      onkeydown,
    },
    [],
  );
  const onlyOpen = el("input", { type: "checkbox", onchange: drawItems });
  const toggle = button("All meanings", () => node.classList.toggle("open"), {
    class: "plain toggle",
  });
  const node = el(
    "aside",
    { class: "meanings", "aria-label": "Meanings" },
    figures,
    toggle,
    search,
    el("label", null, onlyOpen, "Only those left to review"),
    list,
  );
  drawItems();
  return { of: own, node, update };
}

/** @type {(own: Overview, shown: ReviewedMeaning) => HTMLElement} */
function reviewHead(own, { meaning, run, sets }) {
  const words = sets.flatMap((set) => set.words);
  const left = words.filter((word) => word.state !== "own").length;
  const doubts = words.filter(isUncertain).length;
  const [kind, runs] = [showsMorphemes() ? "morpheme" : "word", proposingRuns(own)];
  const sources = [...runs.map(({ id }) => [String(id), `Run ${id}`]), ["none", "No run"]];
  /** @type {(step: -1 | 1, text: string, title: string) => HTMLElement} */
  const step = (step, text, title) =>
    button(text, () => openMeaning(neighbour(step)), {
      title,
      "aria-label": title,
      disabled: neighbour(step) === undefined,
    });
  /** @type {(parts: string, text: string) => HTMLElement} */
  const mode = (parts, text) => {
    const href = addressIn("sets", { ...place, parts, word: "" });
    return el("a", { href, "aria-current": (place.parts ?? "") === parts && "true" }, text);
  };
  const isRunning = own.runs.some(({ status }) => status === "running") || runFollowed > 0;
  return el(
    "div",
    { class: "review-head" },
    el("h1", null, el("bdi", null, meaning)),
    step(-1, "←", "The meaning before"),
    step(1, "→", "The next meaning"),
    el("span", { class: "modes" }, mode("", "Words"), mode("morphemes", "Morphemes")),
    runs.length > 0 &&
      el(
        "label",
        null,
        "Proposals",
        chooser("Proposals", sources, String(run ?? "none"), (id) =>
          go("sets", { ...place, run: id }),
        ),
      ),
    button(["Confirm and go on", keyCap("Enter")], confirmMeaning, {
      class: "primary",
      id: "go-on",
    }),
    el(
      "p",
      { class: "caption", id: "left" },
      left
        ? `${number(left)} of ${some(words.length, kind)} to review. `
        : `Every ${kind} here has your judgement. `,
      doubts > 0 &&
        button(
          [`Go to the next of ${some(doubts, "uncertain place")}`, keyCap("J")],
          goToUncertain,
          { class: "" },
        ),
      el("span", { class: "key own" }, "your judgement"),
      run && el("span", { class: "key proposed" }, "proposed by a run"),
      !runs.length &&
        (isRunning
          ? "Proposals will appear when the run has finished."
          : [
              "There are no proposals yet. ",
              slowButton("Find cognate sets", () => startRun(own.dataset, {})),
            ]),
    ),
  );
}

/** @type {(own: Overview) => string} */
function firstMeaning({ dataset, meanings }) {
  const last = sessionStorage.getItem(`meaning ${dataset}`);
  const found = meanings.find((own) => own.name === last) ?? meanings.find((own) => own.to_review);
  return (found ?? meanings[0]).name;
}

VIEWS.set("sets", {
  async show(asked, isCurrent) {
    const own = await currentOverview();
    const run = asked.run === "none" ? null : (asked.run ?? proposingRuns(own)[0]?.id);
    const query = { list: own.dataset, run, morphemes: showsMorphemes() };
    /** @type {ReviewedMeaning} */
    const found = await get("meaning", { ...query, meaning: asked.meaning ?? firstMeaning(own) });
    if (!isCurrent()) return;
    const main = byId("main");
    const isSame =
      main.querySelector("#cards") !== null &&
      found.meaning === review?.meaning &&
      showsMorphemes() === Boolean(review.sets[0]?.words[0].morpheme);
    [review, shownRevision] = [found, found.revision];
    replaceAddress("sets", { ...asked, meaning: found.meaning, word: "" });
    sessionStorage.setItem(`meaning ${own.dataset}`, found.meaning);
    for (const [sound, name, colour] of found.sounds) soundClasses.set(sound, { name, colour });
    const progress = own.meanings.find((meaning) => meaning.name === found.meaning);
    const words = found.sets.flatMap((set) => set.words);
    if (progress && !showsMorphemes())
      progress.to_review = words.filter(
        (x) => x.state !== "own" && x.meaning === found.meaning,
      ).length;
    if (meaningList?.of !== own) {
      const earlier = meaningList?.node;
      meaningList = buildMeaningList(own);
      earlier?.replaceWith(meaningList.node);
    }
    if (!main.querySelector("#cards")) {
      const cards = el("div", { id: "cards" });
      const work = el(
        "section",
        null,
        el("div", { id: "head" }),
        actionBar(),
        el("div", { id: "index" }),
        cards,
      );
      refill(main, meaningList.node, work);
    }
    refill(byId("head"), reviewHead(own, found));
    meaningList.update();
    drawCards(found, isSame, Number(asked.word));
    if (pastOwnChanges(own.dataset, own.revision) < found.revision) countAgain();
  },
  saved({ count, meanings }, kind) {
    if (isLeaving && meanings.length > 1) return countAgain();
    const isRecounted = ["undo", "add"].includes(kind) || review?.of_etyma;
    if (!count || !isRecounted || (isLeaving && kind === "correct"))
      return isLeaving ? Promise.resolve() : show();
    const isElsewhere =
      ["undo", "add"].includes(kind) && meanings.length === 1 && meanings[0] !== review?.meaning;
    if (isElsewhere) history.pushState(null, "", meaningAddress(meanings[0]));
    return show().then(() => void countAgain());
  },
  press: pressInReview,
  refocus: focusCursor,
  keys: reviewKeys,
});

/** Brings the list of meanings up to date, and leaves the cards and their proposals alone. */
async function countAgain() {
  const own = overview;
  /** @type {Overview | null} */
  const found = await get("overview", { list: place.list }).catch(() => null);
  if (!own || !found || own !== overview || view !== VIEWS.get("sets")) return;
  overview = { ...found, runs: own.runs };
  const earlier = meaningList?.node;
  meaningList = buildMeaningList(overview);
  earlier?.replaceWith(meaningList.node);
  meaningList.update();
}
