// The editor of the rules.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { relay } from "./words.js";

/**
 * @param {HTMLElement} parent
 * @param {() => void} onEdit Is called when the user changes the text.
 */
export function openEditor(parent, onEdit) {
  let isReplacing = false;
  const view = new EditorView({
    parent,
    extensions: [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      python(),
      EditorView.lineWrapping,
      syntaxHighlighting(classHighlighter),
      // Mod-Enter is the page's, to run.
      keymap.of([
        { key: "Mod-Enter", run: () => true },
        ...defaultKeymap,
        ...historyKeymap,
        ...lintKeymap,
        indentWithTab,
      ]),
      EditorView.contentAttributes.of({ "aria-labelledby": "rules-title" }),
      EditorView.updateListener.of((update) => update.docChanged && !isReplacing && onEdit()),
    ],
  });
  return {
    get text() {
      return view.state.doc.toString();
    },
    /** Undo brings the old text back. */
    set text(text) {
      isReplacing = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, scrollIntoView: true });
      isReplacing = false;
    },
    /** @param {import("./host.js").Place[]} places */
    underline(places) {
      const within = (/** @type {number} */ offset) => Math.min(offset, view.state.doc.length);
      const marks = places.map((place) => ({
        ...place,
        from: within(place.from),
        to: within(place.to),
        message: relay(place.message),
      }));
      view.dispatch(setDiagnostics(view.state, marks));
    },
  };
}
