// Files from the picker or from a drop, as bytes. The worker decodes them.

import { MOST_MEGABYTES } from "./limits.ts";

/** As `OpenedFile` in `web/app/src/glue.rs`: it has either `bytes` or a `refusal`. */
interface OpenedFile {
  name: string;
  bytes?: Uint8Array;
  refusal?: string;
  inFolder?: boolean;
}

type NamedFile = [name: string, file: File];

const MOST_FILES = 5000;
/** A repository is full of these, and Terraform reads none of them as text. */
const NEVER_TEXT = /\.(png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|mp4|zip|t?gz|jar)$/i;

/** What lies in a module's folder and is no part of its configuration. State also holds secrets. */
function isClutter(name: string): boolean {
  const isHidden = name.startsWith(".") && name !== ".terraform.lock.hcl";
  return isHidden || name === "node_modules" || name.includes(".tfstate") || NEVER_TEXT.test(name);
}

async function read([name, file]: NamedFile): Promise<OpenedFile> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    return { name, refusal: `It is ${Math.ceil(file.size / 2 ** 20)} MB; the limit is ${MOST_MEGABYTES} MB.` };
  }
  try {
    return { name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    return { name, refusal: "The browser could not read it." };
  }
}

async function readAll(files: NamedFile[], inFolder: boolean): Promise<OpenedFile[]> {
  const opened = (await Promise.all(files.slice(0, MOST_FILES).map(read))).map((file) => ({ ...file, inFolder }));
  const next = files[MOST_FILES];
  return next === undefined ? opened : [...opened, { name: next[0], refusal: `The limit is ${MOST_FILES} files.` }];
}

/** A folder's files are named by their paths within it. */
export function pickFiles(wholeFolder: boolean): Promise<OpenedFile[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.webkitdirectory = wholeFolder;
  return new Promise((resolve) => {
    input.oncancel = input.onchange = () => {
      const named = Array.from(input.files ?? [], (file): NamedFile => {
        return [wholeFolder ? file.webkitRelativePath.replace(/^[^/]*\//, "") : file.name, file];
      });
      resolve(readAll(named.filter(([name]) => !wholeFolder || !name.split("/").some(isClutter)), wholeFolder));
    };
    input.click();
  });
}

/** Must be called during the drop event, after which the browser empties `transfer`. */
export async function droppedFiles(transfer: DataTransfer): Promise<OpenedFile[]> {
  const items = Array.from(transfer.items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files: NamedFile[] = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory === true) {
      // A folder on its own is the root module; beside other things it is a part of one.
      await walk(entry as FileSystemDirectoryEntry, items.length === 1 ? "" : `${entry.name}/`, files);
    } else if (file !== null) {
      files.push([file.name, file]);
    }
  }
  return readAll(files, items.some(({ entry }) => entry?.isDirectory === true));
}

async function walk(folder: FileSystemDirectoryEntry, prefix: string, files: NamedFile[]): Promise<void> {
  const reader = folder.createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> => new Promise(reader.readEntries.bind(reader));
  for (let batch = await nextBatch(); batch.length > 0 && files.length <= MOST_FILES; batch = await nextBatch()) {
    for (const entry of batch.filter(({ name }) => !isClutter(name))) {
      if (entry.isDirectory) {
        await walk(entry as FileSystemDirectoryEntry, `${prefix}${entry.name}/`, files);
      } else {
        const fileEntry = entry as FileSystemFileEntry;
        files.push([prefix + entry.name, await new Promise<File>(fileEntry.file.bind(fileEntry))]);
      }
    }
  }
}

// A file dropped beside its target would replace the page.
for (const kind of ["dragover", "drop"] as const) {
  addEventListener(kind, (event) => {
    if (event.dataTransfer?.types.includes("Files") === true) {
      event.preventDefault();
    }
  });
}
