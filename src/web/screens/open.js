// Opens a record that is pasted, chosen or dropped.

import { field, h, select } from "../dom.js";
import { commandForm } from "../forms.js";
import { MAX_BYTES, paste, PASTED } from "../review/pasted.js";

/** @type {import("../main.js").ScreenMaker} */
export function openScreen(client) {
  /** @type {File | null} The text is used if there is none. */
  let file = null;
  let game = "";
  const text = h("textarea", {
    rows: 9,
    spellcheck: "false",
    placeholder: '[Variant "Oware Abapa"]\n\n1. F f 2. B e',
    oninput: () => ([file, chooser.value] = [null, ""]),
  });
  const chooser = h("input", { type: "file", onchange: () => take(chooser.files) });
  const games = select(
    [
      ["", "As the record says"],
      ...client.games.map(({ name, title }) => /** @type {[string, string]} */ ([name, title])),
    ],
    "",
    (name) => (game = name),
  );
  const options = h("input", { placeholder: "empty_capture=on", autocapitalize: "off" });

  /** @param {FileList | null | undefined} files */
  function take(files) {
    if (!files?.length) return;
    [file, text.value] = [files[0], ""];
    fields.requestSubmit();
  }

  async function open() {
    const blob = file ?? new Blob([text.value]);
    const words = options.value.replace(/\s/g, "");
    if (!blob.size) throw new Error("Choose a file, or paste a record.");
    if (words && !game) throw new Error("Choose the game that these options belong to.");
    if (blob.size > MAX_BYTES)
      throw new Error(`That is over ${MAX_BYTES >> 10} KiB. Paste one game of it.`);
    const [bytes, fileName] = [new Uint8Array(await blob.arrayBuffer()), file?.name ?? ""];
    await paste(client, { bytes, fileName, game: words ? `${game}:${words}` : game, number: 1 });
    location.hash = `replay/${PASTED}`;
  }

  const fields = commandForm("Open", open, [
    field("File", chooser),
    field("Or its text", text),
    field("Game", games),
    field("Its options, if any", options),
  ]);
  const node = h(
    "div",
    "card narrow stack",
    h("h1", "", "Open a record"),
    h(
      "p",
      "faint",
      "Step through a game from Aualé, PlayOK, PlayStrategy or here, and see where it went wrong.",
    ),
    fields,
  );
  node.addEventListener("dragover", (event) => event.preventDefault());
  node.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take((chooser.files = event.dataTransfer.files));
  });
  return { title: "Open a record", node };
}
