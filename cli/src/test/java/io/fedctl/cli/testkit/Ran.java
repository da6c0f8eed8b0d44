package io.fedctl.cli.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import java.util.concurrent.CompletableFuture;

/** How a command ended. */
public record Ran(int status, String out, String err) {
    /** Runs a process to its end. */
    public static Ran process(ProcessBuilder builder) {
        return of(Unchecked.get(builder::start));
    }

    public static Ran of(Process process) {
        return Unchecked.get(() -> {
            process.getOutputStream().close();
            CompletableFuture<byte[]> err = Unchecked.inBackground(process.getErrorStream()::readAllBytes);
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Ran(process.waitFor(), out, new String(err.get(), UTF_8));
        });
    }

    public Ran exited(int expected) {
        if (status != expected || err.contains("bug in fedctl")) {
            throw new AssertionError("expected exit status " + expected + ", but got " + status + "\n" + out + err);
        }
        return this;
    }

    /** Standard output, given that the command succeeded. */
    public String ok() {
        return exited(0).out;
    }

    /** Standard error, given that the command failed with status 1. */
    public String failed() {
        return exited(1).err;
    }

    public JsonNode json() {
        return Json.tryParse(out);
    }
}
