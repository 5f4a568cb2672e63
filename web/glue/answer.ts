// One query put to the analysis, with the facts and schemas that it asks for on the way.

import type { Session } from "#worker";

export type Request = [name: string, query: string, draftUpdate?: string, attachment?: Uint8Array];
export type Reply = [json: string, attachment: Uint8Array<ArrayBuffer>];

/** The bytes of each part, where it can be had. */
export type LoadParts = (names: string[]) => Promise<(Uint8Array | undefined)[]>;

export async function answer(session: Session, request: Request, loadParts: LoadParts): Promise<Reply> {
  const [name, query, draftUpdate, attachment] = request;
  session.attach(attachment ?? new Uint8Array());
  if (draftUpdate !== undefined) {
    session.update(draftUpdate);
  }
  for (;;) {
    const reply = session.answer(name, query);
    const needs = session.needs();
    if (needs.length === 0) {
      return [reply, session.detach()];
    }
    const parts = await loadParts(needs);
    needs.forEach((part, index) => {
      session.supply(part, parts[index]);
    });
  }
}
