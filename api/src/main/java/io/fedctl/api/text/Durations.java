package io.fedctl.api.text;

import io.fedctl.api.FedctlException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as kubectl reads and prints them, with {@code d} for days. */
public final class Durations {
    private static final Pattern PART =
            Pattern.compile("([0-9]{1,12}(?:\\.[0-9]{1,9})?|\\.[0-9]{1,9})(ns|us|µs|ms|s|m|h|d)");
    private static final Duration LONGEST = Duration.ofDays(36_500);

    private Durations() {}

    /** Parses {@code 90s}, {@code 1h30m}, {@code 1.5h}, {@code 7d} or {@code 0}. */
    public static Duration parse(String text) {
        if (text.equals("0")) {
            return Duration.ZERO;
        }
        BigDecimal nanos = BigDecimal.ZERO;
        Matcher part = PART.matcher(text);
        do {
            if (!part.lookingAt()) {
                throw new FedctlException("invalid duration " + Words.quote(text)
                        + "; give a number and a unit, such as 90s, 30m, 1h30m or 7d");
            }
            nanos = nanos.add(new BigDecimal(part.group(1))
                    .multiply(
                            BigDecimal.valueOf(unit(part.group(2)).getDuration().toNanos())));
            part.region(part.end(), text.length());
        } while (part.regionStart() < text.length());
        if (nanos.compareTo(BigDecimal.valueOf(LONGEST.toNanos())) > 0) {
            throw new FedctlException("invalid duration " + Words.quote(text) + "; the longest is 100 years");
        }
        return Duration.ofNanos(nanos.longValue());
    }

    /** The two largest units of a duration, down to seconds, as {@code 45s}, {@code 3h20m} or {@code 12d}. */
    public static String format(Duration duration) {
        if (duration.isNegative()) {
            return "0s";
        }

        long[] amounts = {duration.toDays(), duration.toHoursPart(), duration.toMinutesPart(), duration.toSecondsPart()
        };
        String units = "dhms";
        for (int i = 0; i < amounts.length - 1; i++) {
            if (amounts[i] > 0) {
                String rest =
                        amounts[i + 1] > 0 && amounts[i] < 10 ? amounts[i + 1] + units.substring(i + 1, i + 2) : "";
                return amounts[i] + units.substring(i, i + 1) + rest;
            }
        }
        return duration.toSeconds() + "s";
    }

    private static ChronoUnit unit(String symbol) {
        return switch (symbol) {
            case "ns" -> ChronoUnit.NANOS;
            case "ms" -> ChronoUnit.MILLIS;
            case "s" -> ChronoUnit.SECONDS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            case "d" -> ChronoUnit.DAYS;
            default -> ChronoUnit.MICROS;
        };
    }
}
