//! Starts a process as `posix_spawn` does, but runs our own code in it first.
//!
//! `Command::pre_exec` would fork, and copying even a launcher's memory adds a third to a C program's run.
#![expect(unsafe_code)]

use std::error::Error;
use std::ffi::{CString, OsStr, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStringExt;
use std::process::Command;

use rustix::process::{Pid, WaitOptions, waitpid};

/// Starts the program of `command`, with its arguments and exactly its environment, once `prepare` has succeeded.
///
/// Until then the new process borrows the memory of this one, which waits and must have no other thread.
/// Files are not shared, so `prepare` must close none that it did not open. Being `Fn`, it owns none.
pub(super) fn spawn(
    command: &Command,
    prepare: &dyn Fn() -> Result<(), Box<dyn Error>>,
) -> Result<Pid, Box<dyn Error>> {
    let text = |parts: &[&OsStr]| CString::new(parts.join(OsStr::new("=")).into_vec());
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let words: Vec<CString> = words.map(|word| text(&[word])).collect::<Result<_, _>>()?;
    let settings = command.get_envs().map(|(name, value)| text(&[name, value.unwrap_or_default()]));
    let settings: Vec<CString> = settings.collect::<Result<_, _>>()?;
    let [argv, envp] = [&words, &settings]
        .map(|list| list.iter().map(|each| each.as_ptr()).chain([std::ptr::null()]).collect::<Vec<_>>());

    let mut failure = None;
    let mut child: &mut dyn FnMut() = &mut || {
        failure = prepare().err().or_else(|| {
            // SAFETY: both lists end in a null, and their strings outlive the call. Signal settings are not shared.
            unsafe {
                // Rust ignores this signal, and a program would inherit that.
                libc::signal(libc::SIGPIPE, libc::SIG_DFL);
                libc::execve(argv[0], argv.as_ptr(), envp.as_ptr())
            };
            Some(io::Error::last_os_error().into())
        })
    };
    extern "C" fn enter(child: *mut c_void) -> c_int {
        // SAFETY: it points to `child` above, whose frame stands still until this process execs or ends.
        unsafe { (*child.cast::<&mut dyn FnMut()>())() };
        1
    }
    let mut stack = [MaybeUninit::<u128>::uninit(); 16 << 10];
    let (top, flags) = (stack.as_mut_ptr_range().end, libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD);
    // SAFETY: the child has an aligned stack of its own, far deeper than its calls. It may use this thread's
    // heap and locals as a plain call would, since CLONE_VFORK stops this thread meanwhile.
    let id = unsafe { libc::clone(enter, top.cast(), flags, (&raw mut child).cast()) };
    let id = Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)?;
    match failure {
        Some(cause) => waitpid(Some(id), WaitOptions::empty()).map_err(Into::into).and(Err(cause)),
        None => Ok(id),
    }
}
