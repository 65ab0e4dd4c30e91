//! The helper's life, and who may call it. Each test has a helper of its own.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::Stdio;

use serde_json::Value;

use crate::command_line::run_line;
use crate::support::{BINARY, Project, Run, docs, eventually};

fn start(project: &Project) -> Value {
    run_line(project, docs::snippet("docs/http-api.md", "Finding the helper").trim()).succeeds().json()
}

pub fn helpers(project: &Project) -> Vec<Value> {
    project.cu2pt(&["status", "--json"]).succeeds().json()["helpers"].as_array().unwrap().clone()
}

fn folder_of(address: &Value) -> PathBuf {
    PathBuf::from(address["log"].as_str().unwrap()).parent().unwrap().to_owned()
}

/// Sends a request as it is, and returns the answer's status.
fn status_of(address: &Value, head: &str, body: &[u8]) -> u16 {
    let mut connection = TcpStream::connect(format!("127.0.0.1:{}", address["port"])).unwrap();
    connection.write_all(format!("{head}\r\n\r\n").as_bytes()).unwrap();
    // The helper may refuse, and hang up, before it has read all of it.
    drop(connection.write_all(body));
    let mut start = [0; "HTTP/1.1 200".len()];
    connection.read_exact(&mut start).unwrap();
    String::from_utf8_lossy(&start[9..]).parse().unwrap()
}

#[test]
fn only_the_owner_gets_an_answer() {
    let project = Project::empty().with_own_helper();
    let address = start(&project);
    let token = address["token"].as_str().unwrap();
    let (host, bearer) = (format!("Host: 127.0.0.1:{}", address["port"]), format!("Authorization: Bearer {token}"));
    let get = |headers: &[&str]| status_of(&address, &format!("GET /status HTTP/1.1\r\n{}", headers.join("\r\n")), b"");
    assert_eq!(get(&[&host, &bearer]), 200);
    assert_eq!(get(&[&host]), 401);
    assert_eq!(get(&[&host, &bearer[..bearer.len() - 1]]), 401);
    assert_eq!(get(&["Host: rebound.invalid", &bearer]), 403);
    assert_eq!(get(&[&host, &bearer, "Origin: null"]), 403);

    let post = |authorization: &str, length: usize, body: &[u8]| {
        let headers =
            format!("{host}\r\n{authorization}\r\nContent-Type: application/json\r\nContent-Length: {length}");
        status_of(&address, &format!("POST /jobs HTTP/1.1\r\n{headers}"), body)
    };
    assert_eq!(post("Authorization: Bearer wrong", 1000, b""), 401, "refused without waiting for the body");
    assert_eq!(post(&bearer, 2, b"{}"), 422);
    let too_large = vec![b' '; (16 << 20) + 1];
    assert_eq!(post(&bearer, too_large.len(), &too_large), 413);

    project.cu2pt(&["status"]).succeeds().does_not_say(token);
    assert!(!fs::read_to_string(address["log"].as_str().unwrap()).unwrap().contains(token));
}

#[cfg(target_os = "linux")]
#[test]
fn the_helper_shows_nothing_to_other_users() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::empty().with_own_helper().with_env("SECRET", "of the first caller");
    let address = start(&project);
    let mode = |path: PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(folder_of(&address).join("helper.json")), 0o600);
    for folder in [folder_of(&address), project.beside("helper/helpers"), project.beside("helper/engine")] {
        assert_eq!(mode(folder), 0o700);
    }

    let process = |file: &str| fs::read_to_string(format!("/proc/{}/{file}", helpers(&project)[0]["pid"])).unwrap();
    assert_eq!(process("cmdline"), format!("{BINARY}\0serve\0"));
    assert_eq!(process("environ"), format!("CU2PT_HOME={}\0", project.beside("helper").display()));
    let on_loopback = format!("0100007F:{:04X} 00000000:0000 0A", address["port"].as_u64().unwrap());
    assert!(process("net/tcp").contains(&on_loopback));
}

#[test]
fn callers_that_start_at_once_get_the_same_helper() {
    let project = Project::empty().with_own_helper();
    let ports: Vec<_> = std::thread::scope(|scope| {
        let callers: Vec<_> = (0..8).map(|_| scope.spawn(|| start(&project)["port"].clone())).collect();
        callers.into_iter().map(|caller| caller.join().unwrap()).collect()
    });
    let running = helpers(&project);
    assert_eq!(running.len(), 1);
    assert_eq!(ports, vec![running[0]["port"].clone(); 8]);
    project.cu2pt(&["serve"]).exits_with(2).says("already running");
}

#[test]
fn neither_a_stale_address_nor_a_proxy_is_called() {
    let stranger = TcpListener::bind("127.0.0.1:0").unwrap();
    stranger.set_nonblocking(true).unwrap();
    let proxy = format!("http://{}", stranger.local_addr().unwrap());
    let project = Project::empty().with_own_helper().with_env("http_proxy", &proxy).with_env("ALL_PROXY", &proxy);
    let mut stale = start(&project);
    project.cu2pt(&["stop"]).succeeds().says("Stopped the helper");
    stale["port"] = stranger.local_addr().unwrap().port().into();
    fs::write(folder_of(&stale).join("helper.json"), stale.to_string()).unwrap();

    project.cu2pt(&["stop"]).succeeds().says("No helper is running");
    assert_ne!(start(&project)["token"], stale["token"]);
    assert_eq!(helpers(&project).len(), 1);
    assert!(stranger.accept().is_err());
}

#[test]
fn another_binary_gets_a_helper_of_its_own() {
    let project = Project::empty().with_own_helper();
    let other = project.beside("other-cu2pt");
    // Another process copies it: a thread that forks while this one writes would keep the file busy.
    Run::of(project.command("cp").arg(BINARY).arg(&other)).succeeds();
    let theirs = Run::of(project.command(&other).args(["serve", "--background", "--json"])).succeeds().json();
    assert_ne!(start(&project)["port"], theirs["port"]);
    project.cu2pt(&["stop"]).succeeds().says("Stopped 2 helpers");
    assert!(helpers(&project).is_empty());
}

#[test]
fn the_helper_leaves_when_it_is_idle_or_its_folder_is_gone() {
    let project = Project::empty().with_own_helper();
    project.cu2pt(&["serve", "--idle-seconds", "0"]).succeeds().says("because it was idle");

    let helper = project.cu2pt_command().arg("serve").stderr(Stdio::piped()).spawn().unwrap();
    let has_address = || project.files("../helper").keys().any(|name| name.ends_with("helper.json"));
    eventually("the helper is up", has_address);
    fs::remove_dir_all(project.beside("helper")).unwrap();
    Run::from(helper.wait_with_output().unwrap()).succeeds().says("because its folder was deleted");
}

#[cfg(unix)]
#[test]
fn a_job_never_gets_the_limits_of_whoever_started_a_helper() {
    let project = Project::empty().with_own_helper();
    let limited = ["-c", "ulimit -f 50000 && exec \"$0\" serve --background --json", BINARY];
    let first = Run::of(project.command("sh").args(limited)).succeeds().json();
    assert_ne!(start(&project)["port"], first["port"]);
}
