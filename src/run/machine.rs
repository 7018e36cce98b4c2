//! How much memory the process may use.

use std::sync::LazyLock;

/// Half of what the machine, the container and the process's own limits allow.
pub(crate) fn default_limit() -> Option<u64> {
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
        let ceilings = machine().into_iter().chain([address_space()]).flatten();
        Some(ceilings.filter(|&bytes| bytes > 0).min()? / 2)
    });
    *LIMIT
}

#[cfg(target_os = "linux")]
fn machine() -> [Option<u64>; 2] {
    let system = rustix::system::sysinfo();
    #[allow(clippy::useless_conversion, reason = "it has 32 bits on some systems")]
    let total: u64 = u64::from(system.totalram).saturating_mul(system.mem_unit.into());
    [Some(total), cgroup(|path| std::fs::read_to_string(path).ok())]
}

#[cfg(not(target_os = "linux"))]
fn machine() -> [Option<u64>; 1] {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    [Some(system.total_memory())]
}

/// The lowest limit of this process's control group and of those above it, as systemd, Slurm and
/// containers set them. `read` returns the text of a file.
#[cfg(target_os = "linux")]
fn cgroup(read: impl Fn(&std::path::Path) -> Option<String>) -> Option<u64> {
    use std::path::Path;
    let own: String = read(Path::new("/proc/self/cgroup")).unwrap_or("0::/\n0:memory:/".into());
    let lowest = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, files): (&str, &[&str]) = match controllers {
            "" => ("/sys/fs/cgroup", &["memory.max", "memory.high"]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("/sys/fs/cgroup/memory", &["memory.limit_in_bytes"])
            }
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        let paths = groups
            .flat_map(|group| files.iter().map(move |file| Path::new(root).join(group).join(file)));
        paths.filter_map(|path| read(&path)?.trim().parse().ok()).min()
    };
    own.lines().filter_map(lowest).min()
}

/// `ulimit` counts memory that is only reserved, and a table that has just doubled has reserved
/// twice what it holds. So only half of what is left can be relied on.
#[cfg(unix)]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    /// Each thread reserves a stack and a heap of its own.
    const THREADS: u64 = 256 << 20;
    let limit = [Resource::As, Resource::Data]
        .into_iter()
        .filter_map(|resource| getrlimit(resource).current)
        .min()?;
    Some(limit.saturating_sub(THREADS).max(limit / 4) / 2)
}

#[cfg(not(unix))]
fn address_space() -> Option<u64> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn the_lowest_limit_above_the_process_counts() {
        let limit = |files: &[(&str, &str)]| {
            super::cgroup(|path| {
                Some(files.iter().find(|(name, _)| path.as_os_str() == *name)?.1.into())
            })
        };
        let systemd = [
            ("/proc/self/cgroup", "0::/user.slice/run.scope\n"),
            ("/sys/fs/cgroup/user.slice/run.scope/memory.max", "max\n"),
            ("/sys/fs/cgroup/user.slice/memory.max", "500\n"),
            ("/sys/fs/cgroup/other.slice/memory.max", "100\n"),
            ("/sys/fs/cgroup/memory.max", "900\n"),
        ];
        let slurm = [
            ("/proc/self/cgroup", "5:cpu:/\n4:memory:/slurm/job_7\n"),
            ("/sys/fs/cgroup/memory/slurm/job_7/memory.limit_in_bytes", "300\n"),
        ];
        assert_eq!([limit(&systemd), limit(&slurm)], [Some(500), Some(300)]);
        assert_eq!([limit(&systemd[1..]), limit(&[])], [Some(900), None]);
    }
}
