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
    /** The median wall time and CPU time of some runs, and the highest resident memory among them. */
    record Timing(double seconds, double cpuSeconds, long peakMebibytes) {}

    private static final double TICKS_PER_SECOND = 100;

    private Stopwatch() {}

    /** Runs the contenders in turn for several rounds, so that a slow minute hits them alike. Each round has another go first. */
    static List<Timing> race(int rounds, List<Supplier<ProcessBuilder>> contenders) {
        return medians(
                rounds,
                contenders.stream()
                        .<Supplier<Timing>>map(each -> () -> once(each.get()))
                        .toList());
    }

    static List<Timing> medians(int rounds, List<Supplier<Timing>> contenders) {
        List<List<Timing>> runs =
                contenders.stream().<List<Timing>>map(each -> new ArrayList<>()).toList();
        for (int round = 0; round < rounds; round++) {
            for (int turn = 0; turn < contenders.size(); turn++) {
                int i = (round + turn) % contenders.size();
                runs.get(i).add(contenders.get(i).get());
            }
        }
        return runs.stream()
                .map(each -> new Timing(
                        each.stream().mapToDouble(Timing::seconds).sorted().toArray()[rounds / 2],
                        each.stream().mapToDouble(Timing::cpuSeconds).sorted().toArray()[rounds / 2],
                        each.stream().mapToLong(Timing::peakMebibytes).max().orElseThrow()))
                .toList();
    }

    private static Timing once(ProcessBuilder builder) {
        return Unchecked.get(() -> {
            File errors = File.createTempFile("benchmark-", ".log");
            errors.deleteOnExit();
            double cpu = cpuOfEndedChildren();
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
            return new Timing((System.nanoTime() - start) / 1e9, cpuOfEndedChildren() - cpu, peak / 1024);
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

    /** The cutime and cstime that Linux keeps of this process, in seconds; 0 elsewhere. */
    private static double cpuOfEndedChildren() {
        try {
            String[] fields = Files.readString(Path.of("/proc/self/stat"))
                    .replaceFirst(".*\\) ", "")
                    .split(" ");
            return (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) / TICKS_PER_SECOND;
        } catch (IOException notLinux) {
            return 0;
        }
    }
}
