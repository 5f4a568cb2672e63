// One query put to the analysis, with the facts that it asks for on the way.

import type { Session } from "#worker";

export type Request = [name: string, query: string, draftUpdate?: string, attachment?: Uint8Array];
export type Reply = [json: string, attachment: Uint8Array<ArrayBuffer>];

/** The text of each part of the facts, where it can be had. */
export type LoadFacts = (parts: string[]) => Promise<(string | undefined)[]>;

export async function answer(session: Session, request: Request, loadFacts: LoadFacts): Promise<Reply> {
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
    const texts = await loadFacts(needs);
    needs.forEach((part, index) => {
      session.supply(part, texts[index]);
    });
  }
}
