//! Diagrams in Graphviz's language.

use super::Label;
use super::diagram::{Diagram, Edge, Node};

impl Diagram {
    pub(super) fn dot(&self, title: &str) -> String {
        let nodes: String = self.nodes.iter().enumerate().map(|(id, one)| node(id, one)).collect();
        let edges: String = self.edges.iter().map(edge).collect();
        format!(
            "digraph game {{\n  tooltip=\"{}\";\n  node [shape=box, fontname=monospace];\n  \
             edge [fontname=\"sans-serif\"];\n{nodes}{edges}}}\n",
            escape(title)
        )
    }
}

fn node(id: usize, Node { lines, look }: &Node) -> String {
    let border = look.pen.map_or("shape=plaintext".into(), |pen| {
        let round = if look.round { ",rounded" } else { "" };
        let dashed = if pen.dashed { ",dashed" } else { "" };
        let colour = pen.colour;
let fill = look.fill;
let borders = 1 + u8::from(look.doubled);
        format!(r##"style="filled{round}{dashed}", color="#{colour}", fillcolor="#{fill}", peripheries={borders}"##)
    });
    format!("  n{id} [label=\"{}\", {border}];\n", label(lines))
}

fn edge(Edge { from, to, pen, lines }: &Edge) -> String {
    let dashed = if pen.dashed { ", style=dashed" } else { "" };
    let text = if lines.is_empty() { String::new() } else { format!(", label=\" {}\"", label(lines)) };
    format!("  n{from} -> n{to} [color=\"#{}\", penwidth={}{dashed}{text}];\n", pen.colour, pen.width)
}

fn label(lines: &[Label]) -> String {
    lines.iter().map(|line| escape(&line.text)).collect::<Vec<_>>().join(r"\n")
}

/// Graphviz reads both backslash escapes and HTML entities in a label.
fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', r#"\""#).replace('&', "&amp;")
}
