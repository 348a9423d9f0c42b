//! What a compiler or a student's program is confined to: its limits, its user and its files.
//!
//! Landlock decides which files can be reached, and `calls` closes what it leaves open.
//! `launcher` starts each job under both.

mod calls;
pub(crate) mod launcher;
mod spawn;

use std::error::Error;
use std::ffi::OsString;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::process::{Gid, Resource, Rlimit, Uid};
use rustix::thread::{CapabilitySet, CapabilitySets};

use self::calls::JobFilter;
use super::launch::Launch;
use crate::base::files::MIB;

const VERSION: ABI = ABI::V6;

/// What compilers and runtimes read. Not all of /usr, under which a class's files may well lie.
const SYSTEM: [&str; 29] = [
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/share/nodejs",
    "/usr/share/zoneinfo",
    "/usr/share/locale",
    "/usr/share/java",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/include",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/proc/meminfo",
    "/proc/cpuinfo",
    "/proc/stat",
    "/proc/cgroups",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm/transparent_hugepage",
    "/dev/urandom",
    "/dev/random",
    "/dev/zero",
];

pub(super) fn is_available() -> bool {
    let ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1));
    ruleset.and_then(Ruleset::create).is_ok()
        && seccompiler::TargetArch::try_from(std::env::consts::ARCH).is_ok()
}

fn set_limits(launch: &Launch) -> std::io::Result<()> {
    let limits = [
        (Resource::Data, launch.memory() + launch.job.reserve),
        (Resource::Stack, if launch.job.has_deep_stack { 128 } else { 8 } * MIB),
        (Resource::Fsize, launch.max_file),
        (Resource::Nofile, 512),
        // The timer stops a job long before this, unless mazetrace itself is suspended.
        (Resource::Cpu, launch.time.cpu.as_secs() + 300),
        (Resource::Core, 0),
    ];
    for (resource, wanted) in limits {
        let limit =
            Some(rustix::process::getrlimit(resource).maximum.map_or(wanted, |allowed| allowed.min(wanted)));
        rustix::process::setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
    }
    Ok(())
}

fn become_user((user, group): (u32, u32)) -> std::io::Result<()> {
    rustix::thread::set_thread_groups(&[])?;
    rustix::thread::set_thread_gid(Gid::from_raw(group))?;
    Ok(rustix::thread::set_thread_uid(Uid::from_raw(user))?)
}

/// All that a job may reach, but for its own entry in /proc, which does not exist yet.
fn files(launch: &Launch) -> Result<RulesetCreated, RulesetError> {
    let (read, write) = (AccessFs::from_read(VERSION), AccessFs::from_all(VERSION));
    Ruleset::default()
        .handle_access(write)?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM, read))?
        .add_rules(path_beneath_rules(&launch.readable, read))?
        .add_rules(path_beneath_rules(&launch.writable, write))?
        // Programs for online judges open /dev/stdin by name.
        .add_rules(path_beneath_rules(&launch.streams, write))?
        .add_rules(path_beneath_rules(["/dev/null"], write))
}

/// Does in a launcher all that need not wait for a job's own process, and as little of it as it can for each job.
struct Confiner {
    for_compilers: JobFilter,
    for_programs: JobFilter,
    /// The last job's readable and writable paths, and their rules. All runs of a program have the same.
    last: Option<([Vec<OsString>; 2], RulesetCreated)>,
}

impl Confiner {
    /// Also binds this process, by what is denied to every job.
    fn new() -> Result<Self, Box<dyn Error>> {
        calls::deny_to_all()?;
        Ok(Self { for_compilers: JobFilter::new(true)?, for_programs: JobFilter::new(false)?, last: None })
    }

    fn prepare(&mut self, launch: &Launch) -> Result<Confinement<'_>, Box<dyn Error>> {
        let paths = [launch.readable.clone(), launch.writable.clone()];
        let known = self.last.take().filter(|(last, _)| *last == paths);
        let files = known.map_or_else(|| files(launch), |(_, files)| Ok(files))?;
        let (_, files) = self.last.insert((paths, files));
        let calls = if launch.is_compiler { &self.for_compilers } else { &self.for_programs };
        Ok(Confinement { files, calls })
    }
}

struct Confinement<'a> {
    files: &'a RulesetCreated,
    calls: &'a JobFilter,
}

impl Confinement<'_> {
    /// Binds this process, which is about to become the job.
    fn enter(&self) -> Result<(), Box<dyn Error>> {
        // The program's later runs share this rule, but by then the entry is gone.
        let own = path_beneath_rules(["/proc/self"], AccessFs::from_read(VERSION));
        if self.files.try_clone()?.add_rules(own)?.restrict_self()?.ruleset == RulesetStatus::NotEnforced {
            return Err("Landlock is not in force".into());
        }
        // Root keeps its name, but none of its powers. Landlock has forbidden regaining them.
        let none = CapabilitySet::empty();
        rustix::thread::set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;
        Ok(self.calls.apply()?)
    }
}
