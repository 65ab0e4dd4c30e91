//! Windows.

use std::ffi::c_void;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::{fs, io, ptr, slice};

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, LocalFree, SetHandleInformation};
use windows_sys::Win32::Security::Authorization::{
    ConvertSidToStringSidW, ConvertStringSecurityDescriptorToSecurityDescriptorW, SDDL_REVISION_1,
};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION, GetTokenInformation, SetFileSecurityW, TOKEN_QUERY, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, GetCurrentProcess, OpenProcessToken,
};
use windows_sys::core::BOOL;

pub const MAVEN: &str = "mvn.cmd";
pub const GRADLE: &str = "gradle.bat";
pub const MAVEN_WRAPPER: &str = "mvnw.cmd";
pub const GRADLE_WRAPPER: &str = "gradlew.bat";

/// The environment variables without which a process cannot work.
pub const ESSENTIAL_VARIABLES: &[&str] = &["SystemRoot", "TEMP", "TMP"];

/// A whole command holds 32,767 characters. This leaves room for the program's path, and for quotes.
pub const LONGEST_ARGUMENTS: usize = 30_000;

/// Makes a folder that only its owner can enter, or closes an existing one to others. New files in it inherit that.
pub fn create_private_dir(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    // The list is protected from the parent's, and gives all access to the user and the system.
    let list = format!("D:P(A;OICI;FA;;;{})(A;OICI;FA;;;SY)\0", user_id()?);
    let list: Vec<u16> = list.encode_utf16().collect();
    let path: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut descriptor = ptr::null_mut();
    // SAFETY: both texts end with a zero, and the descriptor is freed once, after its last use.
    unsafe {
        checked(ConvertStringSecurityDescriptorToSecurityDescriptorW(
            list.as_ptr(),
            SDDL_REVISION_1,
            &mut descriptor,
            ptr::null_mut(),
        ))?;
        let result = checked(SetFileSecurityW(path.as_ptr(), DACL_SECURITY_INFORMATION, descriptor));
        LocalFree(descriptor);
        result
    }
}

/// The security identifier of the user. An administrator's files belong to a group, so "the owner" would not do.
fn user_id() -> io::Result<String> {
    let (mut token, mut text, mut length) = (ptr::null_mut(), ptr::null_mut(), 0);
    let mut user = [0_u64; 16];
    // SAFETY: `user` is aligned for a `TOKEN_USER`, and holds it with the longest identifier, which has 68 bytes.
    // The system ends `text` with a zero.
    unsafe {
        checked(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token))?;
        let _closed_on_return = OwnedHandle::from_raw_handle(token);
        checked(GetTokenInformation(
            token,
            TokenUser,
            user.as_mut_ptr().cast(),
            size_of_val(&user) as u32,
            &mut length,
        ))?;
        checked(ConvertSidToStringSidW((*user.as_ptr().cast::<TOKEN_USER>()).User.Sid, &mut text))?;
        let characters = (0..).take_while(|&index| *text.add(index) != 0).count();
        let id = String::from_utf16_lossy(slice::from_raw_parts(text, characters));
        LocalFree(text.cast());
        Ok(id)
    }
}

/// Lets the process outlive its parent and its parent's Ctrl-C.
pub fn detach(command: &mut Command) {
    own_process_group(command);
    // A child inherits every handle that allows it. It would keep a pipe open that our own caller reads to its end.
    for handle in [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        // SAFETY: the call only fails where there is no such stream.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
}

/// Prepares a process for `ProcessTree`.
pub fn own_process_group(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW);
}

/// A process and all that it starts, even after their parents have ended: a job object.
pub struct ProcessTree(OwnedHandle);

impl ProcessTree {
    pub fn of(child: &Child) -> io::Result<Self> {
        // SAFETY: the job's handle is new, so nothing else owns it, and `child` keeps its own handle open.
        unsafe {
            let job = CreateJobObjectW(ptr::null(), ptr::null());
            checked((!job.is_null()).into())?;
            let tree = Self(OwnedHandle::from_raw_handle(job));
            // This fails only for a process that has already ended.
            AssignProcessToJobObject(job, child.as_raw_handle());
            Ok(tree)
        }
    }

    /// Has the system end the tree when this value drops, and so also when this process is killed.
    pub fn tie_to_this_process(&self) -> io::Result<()> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (start, size) = (ptr::from_ref(&limits).cast::<c_void>(), size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and `limits` is of the kind and size that the call names.
        checked(unsafe {
            SetInformationJobObject(self.0.as_raw_handle(), JobObjectExtendedLimitInformation, start, size)
        })
    }

    /// The caller still has to wait for the first process.
    pub fn kill(&self, child: &mut Child) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        // This fails only where the process has already gone.
        let _ = child.kill();
    }
}

/// Completes when the system or the user asks this process to end.
pub async fn termination() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}

/// What a child inherits from this process beside its environment, and cannot shed. Windows has no such limits.
pub fn inherited_limits() -> String {
    String::new()
}

fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
