// One query put to the analysis, with the facts that it asks for on the way.

import type { Session } from "#worker";

export type Request = [name: string, query: string, draftUpdate?: string, attachment?: Uint8Array];

/** The text of each part of the facts, where it can be had. */
export type LoadFacts = (parts: string[]) => Promise<(string | undefined)[]>;

export async function answer(session: Session, request: Request, loadFacts: LoadFacts): Promise<string> {
  const [name, query, draftUpdate, attachment] = request;
  if (draftUpdate !== undefined) {
    session.update(draftUpdate);
  }
  if (attachment !== undefined) {
    session.attach(attachment);
  }
  for (;;) {
    const reply = session.answer(name, query);
    const needs = session.needs();
    if (needs.length === 0) {
      return reply;
    }
    const texts = await loadFacts(needs);
    needs.forEach((part, index) => {
      session.supply(part, texts[index]);
    });
  }
}
