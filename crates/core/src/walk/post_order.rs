//! Depth-first search on an explicit stack, which can pause at any step and go on later.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::{Limits, Result, Stop};

/// The longest line of play. Its keys alone take 800 MB.
const LONGEST_PLAY: usize = 100_000_000;

/// A theory's part in a [`PostOrder`] walk. It keeps the values, and so knows which nodes are finished or open.
pub trait Visitor {
    /// What is visited: most often a key.
    type Node: Copy;
    /// What is kept for a node while the walk is inside it.
    type State;
    /// Why the walk pauses.
    type Pause;

    /// Begins work on `node`, which the last of `frames` needs.
    fn enter(
        &mut self,
        node: Self::Node,
        frames: &[Frame<Self::Node, Self::State>],
    ) -> Result<Entry<Self::State, Self::Pause>>;

    /// Works on the top frame, `depth` moves from the root, until it is finished or needs another node.
    fn resume(
        &mut self,
        frame: &mut Frame<Self::Node, Self::State>,
        depth: usize,
    ) -> Result<Next<Self::Node, Self::Pause>>;
}

/// A node that the walk is inside.
#[derive(Debug)]
pub struct Frame<N, S> {
    /// The node.
    pub node: N,
    /// What its [`Visitor`] keeps for it.
    pub state: S,
}

/// What came of [`Visitor::enter`].
#[derive(Debug)]
pub enum Entry<S, P> {
    /// The node is entered, with this state.
    Entered(S),
    /// The frames took too much memory, so the visitor has dropped all that it held for them. Each is entered
    /// again when the walk is back at it.
    Shed,
    /// The walk pauses before the node.
    Pause(P),
}

/// What came of [`Visitor::resume`].
#[derive(Debug)]
pub enum Next<N, P> {
    /// The node needs this one first.
    Descend(N),
    /// The node is finished.
    Leave,
    /// The walk pauses inside the node.
    Pause(P),
}

/// Where a depth-first walk stands. A line of play costs one node a move, and may last 10^8 moves.
#[derive(Debug)]
pub struct PostOrder<N, S> {
    /// The line of play is `shed`, then `frames`, then `entering`.
    shed: Vec<N>,
    frames: Vec<Frame<N, S>>,
    entering: Option<N>,
    entered: u64,
}

impl<N, S> Default for PostOrder<N, S> {
    fn default() -> Self {
        Self { shed: Vec::new(), frames: Vec::new(), entering: None, entered: 0 }
    }
}

impl<N: Copy, S> PostOrder<N, S> {
    /// Drops the stack and aims at `root`.
    #[inline]
    pub fn restart(&mut self, root: N) {
        self.shed.clear();
        self.frames.clear();
        self.entering = Some(root);
    }

    /// The line of play from the root to where the walk stands.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = N> {
        self.shed.iter().copied().chain(self.frames.iter().map(|frame| frame.node)).chain(self.entering)
    }

    /// The end of the [`path`](Self::path), and the moves that lead there.
    pub fn furthest(&self) -> Option<(N, u64)> {
        let last = self.path().next_back()?;
        let length = self.shed.len() + self.frames.len() + usize::from(self.entering.is_some());
        Some((last, length as u64 - 1))
    }

    /// The frames that have their state.
    pub fn frames(&self) -> &[Frame<N, S>] {
        &self.frames
    }

    /// Walks on until the root is finished or `visitor` pauses.
    #[inline]
    pub fn run<V: Visitor<Node = N, State = S>>(
        &mut self,
        visitor: &mut V,
        limits: &Limits,
    ) -> Result<ControlFlow<V::Pause>> {
        loop {
            if let Some(node) = self.entering {
                self.entered += 1;
                limits.check_at(self.entered)?;
                match visitor.enter(node, &self.frames)? {
                    Entry::Entered(state) => self.frames.push(Frame { node, state }),
                    Entry::Shed => {
                        self.shed_frames()?;
                        continue;
                    }
                    Entry::Pause(pause) => return Ok(Break(pause)),
                }
                self.entering = None;
            }
            let height = self.shed.len() + self.frames.len();
            let Some(frame) = self.frames.last_mut() else {
                self.entering = self.shed.pop();
                if self.entering.is_none() {
                    return Ok(Continue(()));
                }
                continue;
            };
            match visitor.resume(frame, height - 1)? {
                Next::Descend(child) => self.entering = Some(child),
                Next::Leave => _ = self.frames.pop(),
                Next::Pause(pause) => return Ok(Break(pause)),
            }
        }
    }

    #[cold]
    fn shed_frames(&mut self) -> Result<(), Stop> {
        self.shed.extend(self.frames.drain(..).map(|frame| frame.node));
        if self.shed.len() > LONGEST_PLAY {
            return Err(Stop::TooLarge("play has gone on for over 100 million moves".into()));
        }
        Ok(())
    }
}
