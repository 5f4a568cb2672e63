// A sentence as an element, with what stands between backticks as code. It quotes the user's text, which stays text.

export function prose(sentence: string): HTMLElement {
  const paragraph = document.createElement("div");
  sentence.split("`").forEach((part, index) => {
    paragraph.append(index % 2 === 0 ? part : Object.assign(document.createElement("code"), { textContent: part }));
  });
  return paragraph;
}
