// The editor, which is CodeMirror in the page's colours.

import { indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { EditorView, basicSetup } from "codemirror";

/** @type {Record<string, () => import("@codemirror/state").Extension>} */
const LANGUAGES = {
  python: () => [python(), indentUnit.of("    ")],
  javascript: () => javascript(),
};

export class Editor {
  /**
   * @param {HTMLElement} box
   * @param {{onChange: () => void, onPaste: () => void, onRun: () => void}} listeners
   */
  constructor(box, { onChange, onPaste, onRun }) {
    const run = () => (onRun(), true);
    this.extensions = [
      basicSetup,
      syntaxHighlighting(classHighlighter),
      Prec.highest(keymap.of([{ key: "Mod-Enter", run }])),
      keymap.of([indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": box.dataset.label ?? "", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
      EditorView.updateListener.of(({ transactions }) => transactions.some((each) => each.isUserEvent("input.paste")) && onPaste()),
    ];
    this.view = new EditorView({ parent: box });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /**
   * Begins again, with no history.
   * @param {string} language
   * @param {string} text
   */
  open(language, text) {
    this.view.setState(EditorState.create({ doc: text, extensions: [this.extensions, LANGUAGES[language]?.() ?? []] }));
  }

  /** @param {number} number */
  showLine(number) {
    const { doc } = this.view.state;
    this.view.dispatch({ selection: { anchor: doc.line(Math.max(1, Math.min(doc.lines, number))).to }, scrollIntoView: true });
  }
}
