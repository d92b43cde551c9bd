//! Canonical forms against the definitions, the literature and a peer.

mod laws;
mod notation;
mod peer;
mod positions;
mod tree;
