// What the analysis asks for on the way: facts about built-in kinds, and API groups of the site's catalogue of CRDs.

/** As `Index` in `crates/cli/src/catalogue/packed.rs`. */
interface Index {
  folder: string;
  groups: Record<string, number>;
}

/** As `PART` in `web/worker/src/catalogue.rs`. */
const CATALOGUE = "catalogue/";
const NO_CATALOGUE: Index = { folder: "", groups: {} };

let index: Index | undefined;

async function bytesAt(address: string): Promise<Uint8Array | undefined> {
  const response = await fetch(new URL(address, import.meta.url));
  return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
}

/** The host is asked only for a group that the index lists, so it never sees the name of a private one. */
async function fetchGroup(group: string): Promise<Uint8Array | undefined> {
  if (index === undefined) {
    const response = await fetch(new URL("../catalogue/morphscope-catalogue.json", import.meta.url), { cache: "no-cache" });
    index = response.ok ? ((await response.json()) as Index) : NO_CATALOGUE;
  }
  return Object.hasOwn(index.groups, group) ? bytesAt(`../catalogue/${index.folder}/${group}.bin`) : undefined;
}

/** Nothing, if the part cannot be had. */
export function fetchPart(part: string): Promise<Uint8Array | undefined> {
  const fetching = part.startsWith(CATALOGUE) ? fetchGroup(part.slice(CATALOGUE.length)) : bytesAt(`facts/${part}.json`);
  return fetching.catch(() => undefined);
}
