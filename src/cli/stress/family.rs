//! The program under test, with every process that it starts.
//!
//! Each run leads a process group, which ends with it. On Linux those that leave the group become our
//! own children when their parents die, and are swept up as such.

use std::io::{self, IsTerminal};
use std::process::{Child, Command};

#[cfg(unix)]
use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};

use crate::Limits;

pub(super) struct Family {
    /// Children that are not the program's, such as a shell leaves by `exec` or `>(tee log)`.
    strangers: Vec<i32>,
}

impl Family {
    pub(super) fn adopt(limits: &Limits) -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        // A signal to us does not reach the groups, so we must outlive it. Under `nohup`, which leaves
        // no terminal on standard error, a hang-up stays ignored.
        #[cfg(unix)]
        for signal in
            [Signal::TERM, Signal::QUIT].into_iter().chain(io::stderr().is_terminal().then_some(Signal::HUP))
        {
            let _ = signal_hook::flag::register(signal.as_raw(), limits.interrupt_flag());
        }
        Self { strangers: children() }
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn()
    }

    /// Ends a run's process group.
    pub(super) fn end(&self, mut leader: Child) {
        #[cfg(unix)]
        if let Some(group) = Pid::from_raw(leader.id() as i32) {
            let _ = kill_process_group(group, Signal::KILL);
        }
        let _ = leader.kill();
        let _ = leader.wait();
    }

    /// Ends and reaps every orphan, and then theirs.
    pub(super) fn sweep(&self) {
        #[cfg(unix)]
        loop {
            let orphans =
                children().into_iter().filter(|pid| !self.strangers.contains(pid)).filter_map(Pid::from_raw);
            let ended = orphans.filter(|&pid| {
                kill_process(pid, Signal::KILL)
                    .and_then(|()| waitpid(Some(pid), WaitOptions::empty()))
                    .is_ok()
            });
            if ended.count() == 0 {
                break;
            }
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.sweep();
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(None);
    }
}

/// This process's children, where `/proc` lists them.
fn children() -> Vec<i32> {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists = threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("children")));
    lists.flat_map(|list| list.split_whitespace().flat_map(str::parse).collect::<Vec<i32>>()).collect()
}
