//! What the helper answers to.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tokio_util::sync::CancellationToken;

use super::activity::Activity;
use super::api::{Event, Status, WarmUp};
use super::{Address, guard};
use crate::model::{Failure, Job};
use crate::pipeline::Engine;

const LARGEST_REQUEST: usize = 16 << 20;
const HEARTBEAT: Duration = Duration::from_millis(500);

pub struct Service {
    pub engine: Engine,
    pub address: Arc<Address>,
    pub activity: Activity,
    /// Cancelling it ends every job, and then the helper.
    pub stopping: CancellationToken,
}

pub fn router(service: Arc<Service>) -> Router {
    Router::new()
        .route("/status", get(status))
        .route("/jobs", post(start_job))
        .route("/warm-up", post(warm_up))
        .route("/stop", post(stop))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(service.address.clone(), guard::admit))
        .with_state(service)
}

async fn status(State(service): State<Arc<Service>>) -> Json<Status> {
    Json(Status {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        pid: std::process::id(),
        port: service.address.port,
        running_jobs: service.activity.running_jobs(),
        log: service.address.log.clone(),
    })
}

async fn stop(State(service): State<Arc<Service>>) -> StatusCode {
    tracing::info!("asked to stop");
    service.stopping.cancel();
    StatusCode::NO_CONTENT
}

async fn warm_up(State(service): State<Arc<Service>>, Json(request): Json<WarmUp>) -> StatusCode {
    tokio::task::spawn_blocking(move || {
        if let Err(error) = service.engine.warm_up(&request.java_home, &request.environment) {
            tracing::warn!("could not warm up: {error:#}");
        }
    });
    StatusCode::ACCEPTED
}

async fn start_job(State(service): State<Arc<Service>>, Json(job): Json<Job>) -> impl IntoResponse {
    let (events, answer) = mpsc::unbounded_channel();
    tokio::spawn(attend(service, job, events));
    let lines = UnboundedReceiverStream::new(answer).map(|event| serde_json::to_string(&event).map(|json| json + "\n"));
    ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines))
}

/// Runs a job to its end. Sending fails only once the caller has gone, which cancels the job.
async fn attend(service: Arc<Service>, job: Job, events: UnboundedSender<Event>) {
    let _running = service.activity.begin_job();
    let span = tracing::info_span!("job", action = ?job.action, module = %job.project.root.display());
    let cancel = service.stopping.child_token();
    let mut work = tokio::task::spawn_blocking({
        let (service, events, cancel, span) = (service.clone(), events.clone(), cancel.clone(), span.clone());
        move || {
            let _entered = span.enter();
            tracing::info!("started");
            service.engine.run(&job, &|progress| drop(events.send(Event::Progress(progress))), &cancel)
        }
    });
    let result = loop {
        tokio::select! {
            result = &mut work => break result.unwrap_or_else(|panic| Err(panic.into())),
            () = events.closed(), if !cancel.is_cancelled() => cancel.cancel(),
            () = tokio::time::sleep(HEARTBEAT) => drop(events.send(Event::Alive)),
        }
    };
    let last = match result {
        Ok(finished) => {
            tracing::info!(parent: &span, "finished");
            Event::Finished(finished)
        }
        Err(_) if cancel.is_cancelled() => {
            tracing::info!(parent: &span, "cancelled");
            let stopped = Failure::new("The helper was stopped before the job was done.", "Run the command again.");
            Event::failed(&stopped.into(), &service.address.log)
        }
        Err(error) => {
            tracing::error!(parent: &span, "failed: {error:?}");
            Event::failed(&error, &service.address.log)
        }
    };
    drop(events.send(last));
}
