package io.fedctl.cli.benchmark;

import io.fedctl.cli.testkit.Unchecked;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Times whole processes. */
final class Stopwatch {
    /** The median wall time of some runs, and the highest resident memory among them. */
    record Timing(double seconds, long peakMebibytes) {}

    private Stopwatch() {}

    /** Runs the contenders in turn for several rounds, so that a slow minute hits them alike. */
    static List<Timing> race(int rounds, List<Supplier<ProcessBuilder>> contenders) {
        List<List<Timing>> runs =
                contenders.stream().<List<Timing>>map(each -> new ArrayList<>()).toList();
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < contenders.size(); i++) {
                runs.get(i).add(once(contenders.get(i).get()));
            }
        }
        return runs.stream()
                .map(each -> new Timing(
                        each.stream().mapToDouble(Timing::seconds).sorted().toArray()[rounds / 2],
                        each.stream().mapToLong(Timing::peakMebibytes).max().orElseThrow()))
                .toList();
    }

    private static Timing once(ProcessBuilder builder) {
        return Unchecked.get(() -> {
            File errors = File.createTempFile("benchmark-", ".log");
            errors.deleteOnExit();
            long start = System.nanoTime();
            Process process = builder.redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(errors)
                    .start();
            long peak = 0;
            while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
                peak = Math.max(peak, highWaterMark(process));
            }
            if (process.exitValue() != 0) {
                throw new IllegalStateException(
                        builder.command().subList(0, 3) + " failed: " + Files.readString(errors.toPath()));
            }
            return new Timing((System.nanoTime() - start) / 1e9, peak / 1024);
        });
    }

    /** Linux's record of the most memory that the process has had, in KiB; 0 elsewhere. */
    private static long highWaterMark(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException gone) {
            return 0;
        }
    }
}
