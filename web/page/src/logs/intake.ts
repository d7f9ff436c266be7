// The ways in which a log reaches the page: picked, dropped or pasted.

import { mayBeLog } from "demur-wasm/web";
import { find, onClick } from "../controls.js";

/** A text box slows down well before a real log fits in it. */
const LONGEST_IN_TEXT_BOX = 100_000;

/** `beside` is the other files of a dropped folder. A client may keep there what its log leaves unsaid. */
export function wireIntake(take: (logs: File[], beside?: File[]) => void): void {
  const takeText = (text: string) => take([new File([text], "Pasted text")]);

  const picker = find("files", HTMLInputElement);
  onClick("pick", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.length) take([...picker.files]);
    picker.value = "";
  });

  const form = find("pasting");
  const box = find("pasted", HTMLTextAreaElement);
  onClick("paste", () => {
    form.hidden = !form.hidden;
    find("paste").ariaExpanded = String(!form.hidden);
    box.focus();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    takeText(box.value);
  });
  addEventListener("paste", (event) => {
    if (find("panel-log").hidden || !event.clipboardData) return;
    const { files } = event.clipboardData;
    const text = event.clipboardData.getData("text/plain");
    if (files.length > 0) take([...files]);
    else if (text && (event.target !== box || text.length > LONGEST_IN_TEXT_BOX)) takeText(text);
    else return;
    event.preventDefault();
  });

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    const entries = Array.from(event.dataTransfer.items, (item) => item.webkitGetAsEntry()).filter(
      (entry) => entry !== null,
    );
    if (!entries.some(({ isDirectory }) => isDirectory)) return take(files);
    // The reader says what is wrong with a folder that cannot be listed or holds no log.
    Promise.all(entries.map(filesIn)).then(
      (found) => {
        // A file that was dropped by itself is meant as a log, whatever its name.
        const isLog = ({ name }: File) => !name.includes("/") || mayBeLog(name);
        const all = found.flat();
        if (all.some(isLog))
          take(
            all.filter(isLog),
            all.filter((file) => !isLog(file)),
          );
        else take(files);
      },
      () => take(files),
    );
  });
}

/** Each file is named by its path, since some logs say only there whose they are. */
async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1), { lastModified: file.lastModified })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await filesIn(child)));
  }
}
