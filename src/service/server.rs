//! The helper's life: from taking its slot to leaving it.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::activity::Activity;
use super::discovery::Slot;
use super::routes::{Service, router};
use super::{Address, Home, guard};
use crate::model::Failure;
use crate::pipeline::Engine;
use crate::support::platform;

/// Jobs walk syntax trees recursively.
const JOB_STACK_SIZE: usize = 64 << 20;
/// How long cancelled jobs get to end their JVMs and tidy up.
const GRACE: Duration = Duration::from_secs(10);
/// A person who builds again and again keeps a warm compiler.
const IDLE_TIME_WITH_MEMORY: Duration = Duration::from_secs(30);
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

/// Runs the helper in this process, until it is stopped or has been idle for `idle_limit`.
pub fn serve(home: &Home, idle_limit: Duration) -> anyhow::Result<()> {
    let slot = Slot::of_this_binary(home)?;
    let Some(_occupied) = slot.occupy()? else {
        return Err(Failure::new("A helper is already running.", "Use it as it is, or run `cu2pt stop` first.").into());
    };
    let engine = Engine::new(&home.engine_folder()?);
    let runtime =
        tokio::runtime::Builder::new_current_thread().thread_stack_size(JOB_STACK_SIZE).enable_all().build()?;
    let result = runtime.block_on(listen(&slot, engine, idle_limit));
    runtime.shutdown_timeout(GRACE);
    result
}

async fn listen(slot: &Slot, engine: Engine, idle_limit: Duration) -> anyhow::Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.context("cannot listen on 127.0.0.1")?;
    let address =
        Arc::new(Address { port: listener.local_addr()?.port(), token: guard::new_token()?, log: slot.log() });
    let stopping = CancellationToken::new();
    let activity = Activity::starting_now();
    let service = Service { engine, address: address.clone(), activity: activity.clone(), stopping: stopping.clone() };
    let service = Arc::new(service);
    tokio::spawn(release_memory_in_pauses(Arc::clone(&service)));

    // Events are small, and the last one must not wait for the acknowledgement of the one before.
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let server = axum::serve(listener, router(service));
    let server = tokio::spawn(server.with_graceful_shutdown(stopping.clone().cancelled_owned()).into_future());
    slot.publish(&address)?;
    tracing::info!(version = env!("CARGO_PKG_VERSION"), pid = std::process::id(), port = address.port, "listening");

    let reason = tokio::select! {
        () = stopping.cancelled() => "it was asked to",
        signal = platform::termination() => signal.map(|()| "it got a signal")?,
        reason = no_longer_needed(slot, &activity, idle_limit) => reason,
    };
    tracing::info!("stopping, because {reason}");
    slot.withdraw();
    stopping.cancel();
    if tokio::time::timeout(GRACE, server).await.is_err() {
        tracing::warn!("a job did not end in time");
    }
    Ok(())
}

async fn release_memory_in_pauses(service: Arc<Service>) {
    let mut was_idle = false;
    loop {
        tokio::time::sleep(WATCH_INTERVAL).await;
        let is_idle = service.activity.has_been_idle_for(IDLE_TIME_WITH_MEMORY);
        if is_idle && !was_idle {
            let service = Arc::clone(&service);
            tokio::task::spawn_blocking(move || service.engine.release_memory());
        }
        was_idle = is_idle;
    }
}

async fn no_longer_needed(slot: &Slot, activity: &Activity, idle_limit: Duration) -> &'static str {
    loop {
        tokio::time::sleep(WATCH_INTERVAL).await;
        if activity.has_been_idle_for(idle_limit) {
            return "it was idle";
        }
        if activity.running_jobs() == 0 && !slot.is_published() {
            return "its folder was deleted";
        }
    }
}
