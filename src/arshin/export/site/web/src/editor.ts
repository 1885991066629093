// CodeMirror, set up for a few lines of Python. It is loaded after the page has been shown.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export type Editor = { code: string; focus(): void };
type Options = { label: string; code: string; onEdit(code: string): void; onRun(): void };

/** Tells each line its indentation, so that a long one wraps under itself. */
const indents = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, place) => doc.line(place + 1));
  const mark = (text: string) =>
    Decoration.line({ attributes: { style: `--indent:${text.length - text.trimStart().length}` } });
  return Decoration.set(lines.map(({ text, from }) => mark(text).range(from)));
});

export function createEditor(parent: HTMLElement, { label, code, onEdit, onRun }: Options): Editor {
  const run = () => {
    onRun();
    return true;
  };
  const runKeys = ["Mod-Enter", "Ctrl-Enter", "Shift-Enter"].map((key) => ({ key, run }));
  parent.replaceChildren();
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      lineNumbers(),
      history(),
      python(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      indents,
      keymap.of([...runKeys, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(`${state.doc}`)),
    ],
  });
  return {
    get code() {
      return view.state.doc.toString();
    },
    set code(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    focus: () => view.focus(),
  };
}
