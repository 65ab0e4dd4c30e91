package io.github.cu2pt.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Locale;

/** The client of the helper, for both plugins. */
public final class Helper {
    private static final Gson GSON = new Gson();
    private static final int PATIENCE_MILLIS = 60_000;

    private final File executable;
    private final String buildTool;
    private final BuildLog log;

    /** What {@code cu2pt serve --background --json} prints. */
    private static final class Address {
        int port;
        String token;
        String log;
        Event error;
    }

    public Helper(File executable, String buildTool, BuildLog log) {
        this.executable = executable;
        this.buildTool = buildTool;
        this.log = log;
    }

    /**
     * Runs a job and logs its summary. If the helper dies meanwhile, a new one gets the job once
     * more. What {@code check} finds is a failure.
     *
     * @return whether the output folder holds a rewrite to compile in place of the originals
     */
    public boolean run(Action action, Json project, Json options)
            throws JobFailure, InterruptedException {
        byte[] job =
                new Json()
                        .with("action", action.name().toLowerCase(Locale.ROOT))
                        .with("interface", buildTool)
                        .with("project", project)
                        .with("options", options)
                        .with("environment", System.getenv())
                        .toBytes();
        Event finished = submit(job, findOrStart());
        if (finished == null) {
            log.warning.accept("The helper ended unexpectedly. Trying once more.");
            // The system needs a moment to free the lock of a process that has just been killed.
            Thread.sleep(200);
            Address second = findOrStart();
            finished = submit(job, second);
            if (finished == null) {
                throw new JobFailure(
                        "The helper ended unexpectedly, twice.",
                        "Its log may say why: " + second.log);
            }
        }
        if (finished.changesPending) {
            throw new JobFailure(
                    "The tests are not compressed.", String.join("\n", finished.lines));
        }
        finished.lines.forEach(log.info);
        return finished.rewritten;
    }

    private Address findOrStart() throws JobFailure {
        String advice = "Check that it is a cu2pt binary, version " + Binary.version() + ".";
        String line = null;
        try {
            Process process =
                    new ProcessBuilder(executable.getPath(), "serve", "--background", "--json")
                            .start();
            try (BufferedReader output = reader(process.getInputStream())) {
                line = output.readLine();
            }
            Address address = GSON.fromJson(line, Address.class);
            if (address == null) {
                throw new JobFailure(executable + " did not start a helper.", advice);
            }
            if (address.error != null) {
                throw new JobFailure(address.error.cause, address.error.nextStep);
            }
            return address;
        } catch (JsonParseException e) {
            throw new JobFailure(executable + " did not start a helper, but said: " + line, advice);
        } catch (IOException e) {
            throw new JobFailure(e.getMessage(), advice);
        }
    }

    /** Returns null where the helper went away before it had an answer. */
    private Event submit(byte[] job, Address address) throws JobFailure, InterruptedException {
        URI uri = URI.create("http://127.0.0.1:" + address.port + "/jobs");
        HttpURLConnection connection = null;
        try {
            connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
            connection.setRequestProperty("Authorization", "Bearer " + address.token);
            connection.setRequestProperty("Content-Type", "application/json");
            connection.setRequestProperty("Connection", "close");
            connection.setReadTimeout(PATIENCE_MILLIS);
            connection.setFixedLengthStreamingMode(job.length);
            connection.setDoOutput(true);
            try (OutputStream body = connection.getOutputStream()) {
                body.write(job);
            }
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                InputStream reason = connection.getErrorStream();
                throw new JobFailure(
                        "The helper refused the job: "
                                + (reason == null ? "no reason given" : reader(reason).readLine()),
                        "Check the plugin's options.");
            }
            return follow(reader(connection.getInputStream()));
        } catch (IOException | JsonParseException e) {
            log.detail.accept("Lost the helper: " + e);
            return null;
        } finally {
            // Hanging up cancels a job that is still running.
            if (connection != null) {
                connection.disconnect();
            }
        }
    }

    private Event follow(BufferedReader events)
            throws IOException, JobFailure, InterruptedException {
        String stage = null;
        for (String line = events.readLine(); line != null; line = events.readLine()) {
            if (Thread.interrupted()) {
                throw new InterruptedException("The build was cancelled.");
            }
            Event event = GSON.fromJson(line, Event.class);
            switch (event.event) {
                case "stage":
                    if (!event.stage.equals(stage)) {
                        stage = event.stage;
                        log.info.accept(stage + "...");
                    }
                    break;
                case "estimate":
                    log.info.accept("  " + event.message);
                    break;
                case "warning":
                    log.warning.accept(event.message);
                    break;
                case "detail":
                    log.detail.accept(event.message);
                    break;
                case "failed":
                    throw new JobFailure(event.cause, event.nextStep);
                case "finished":
                    return event;
                default:
                    break;
            }
        }
        return null;
    }

    private static BufferedReader reader(InputStream stream) {
        return new BufferedReader(new InputStreamReader(stream, UTF_8));
    }
}
