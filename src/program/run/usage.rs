//! What the system says of a running job: the CPU time that it has used, and whether it wants more.

use std::time::Duration;

use crate::base::group::Members;

/// Where the system says nothing, a job seems to sleep. Then the wall clock stops it.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Usage {
    pub cpu: Duration,
    /// Whether some thread runs, or waits only for a processor or a disk.
    /// Windows does not tell.
    pub is_awake: bool,
    /// In bytes. It is 0 on Linux, which keeps a job within its limit by itself.
    pub memory: u64,
}

impl Usage {
    #[cfg(target_os = "linux")]
    pub fn of(&Members(group): &Members) -> Self {
        let mut usage = Self::default();
        for (folder, process) in linux::stats_in("/proc".as_ref()).filter(|(_, stat)| stat.group == group) {
            usage.cpu += process.cpu;
            // The state of a process is that of its first thread, which in Java only waits for the others.
            usage.is_awake |= linux::stats_in(&folder.join("task")).any(|(_, thread)| thread.is_awake);
        }
        usage
    }

    #[cfg(all(unix, not(target_os = "linux")))]
    pub fn of(&Members(group): &Members) -> Self {
        let mut command = std::process::Command::new("/bin/ps");
        let listing = command
            .args(["-A", "-o", "pgid=", "-o", "state=", "-o", "time=", "-o", "rss="])
            .env_clear()
            .output();
        listing.map(|listing| ps::usage(&String::from_utf8_lossy(&listing.stdout), group)).unwrap_or_default()
    }

    #[cfg(windows)]
    pub fn of(members: &Members) -> Self {
        use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
        let Some(job) = &*members.job() else { return Self::default() };
        let accounts = job.query_basic_and_io_accounting_info();
        let cpu = accounts.map(|used| used.total_user_time + used.total_kernel_time).unwrap_or_default();
        let ids: Vec<Pid> = job.query_process_id_list().into_iter().flatten().map(Pid::from).collect();
        let Ok(mut system) = System::new() else { return Self { cpu, ..Self::default() } };
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&ids),
            true,
            ProcessRefreshKind::nothing().with_memory(),
        );
        Self { cpu, is_awake: false, memory: system.processes().values().map(sysinfo::Process::memory).sum() }
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::{Path, PathBuf};
    use std::time::Duration;

    /// The unit of times in /proc, however often the kernel's own clock ticks.
    const MILLIS_PER_TICK: u64 = 10;

    /// The file `stat` of a process or a thread, as proc(5) describes it.
    pub struct Stat {
        pub group: u32,
        pub is_awake: bool,
        /// With that of the children that it has waited for.
        pub cpu: Duration,
    }

    fn stat(folder: &Path) -> Option<Stat> {
        let bytes = std::fs::read(folder.join("stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The name before these is in brackets, and may hold anything.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let &[state, _parent, group, ..] = &fields[..] else { return None };
        let ticks: u64 = fields.get(11..15)?.iter().flat_map(|ticks| ticks.parse::<u64>()).sum();
        let cpu = Duration::from_millis(ticks * MILLIS_PER_TICK);
        Some(Stat { group: group.parse().ok()?, is_awake: matches!(state, "R" | "D"), cpu })
    }

    /// The processes or threads in a folder, but for those that end meanwhile.
    pub fn stats_in(folder: &Path) -> impl Iterator<Item = (PathBuf, Stat)> + use<> {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_name().to_string_lossy().parse::<u32>().is_ok())
            .filter_map(|entry| Some((entry.path(), stat(&entry.path())?)))
    }
}

#[cfg(any(test, all(unix, not(target_os = "linux"))))]
mod ps {
    use super::{Duration, Usage};

    /// Reads lines of a group, a state, a time and a size in KiB, such as `501 R+ 1:02.50 900`.
    pub fn usage(listing: &str, group: u32) -> Usage {
        let mut usage = Usage::default();
        for line in listing.lines() {
            let [own_group, state, time, size] = line.split_whitespace().collect::<Vec<_>>()[..] else {
                continue;
            };
            if own_group.parse() != Ok(group) {
                continue;
            }
            let seconds =
                time.split(':').flat_map(str::parse::<f64>).fold(0.0, |sum, part| sum * 60.0 + part);
            usage.cpu += Duration::try_from_secs_f64(seconds).unwrap_or_default();
            usage.memory += size.parse::<u64>().unwrap_or(0) << 10;
            // macOS writes U for a wait on the disk.
            usage.is_awake |= state.starts_with(['R', 'D', 'U']);
        }
        usage
    }

    #[test]
    fn a_listing_gives_the_sum_of_one_group() {
        let listing =
            "    1 Ss    12:34.56 7\n  501 S   0:00.25  1\n  501 R+  1:02.50 2\n 5010 S  0:09.00 0\n";
        assert_eq!(
            usage(listing, 501),
            Usage { cpu: Duration::from_millis(62_750), is_awake: true, memory: 3072 }
        );
        assert_eq!(usage(listing, 5010), Usage { cpu: Duration::from_secs(9), is_awake: false, memory: 0 });
    }
}
