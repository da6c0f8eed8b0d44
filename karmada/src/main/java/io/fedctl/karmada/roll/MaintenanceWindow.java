package io.fedctl.karmada.roll;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * When a roll's steps may run, as {@code mon-fri 22:00-05:00}. The times are those on a zone's clocks, so a night on which they
 * change is shorter or longer.
 *
 * @param days those on which it opens
 * @param opens after that day's midnight, by the clock
 * @param closes likewise; more than a day if it spans midnight
 */
public record MaintenanceWindow(Set<DayOfWeek> days, Duration opens, Duration closes) {
    private static final String TIME = "((?:[01]?[0-9]|2[0-3]):[0-5][0-9]|24:00)";
    private static final Pattern SYNTAX = Pattern.compile("(?:([a-z,-]+) +)?" + TIME + "-" + TIME);
    private static final List<String> DAYS = List.of("mon", "tue", "wed", "thu", "fri", "sat", "sun");
    private static final Duration DAY = Duration.ofDays(1);

    /** Two weeks and a day hold a whole opening of every weekday that no change of clocks has shortened. */
    private static final int DAYS_AHEAD = 15;

    public static MaintenanceWindow parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw invalid(
                    text,
                    "write the days, if not all, and two times, such as 'mon-fri 22:00-05:00' or 'sat,sun 08:00-18:00'");
        }
        Duration opens = sinceMidnight(parts.group(2));
        Duration closes = sinceMidnight(parts.group(3));
        if (opens.equals(closes) || opens.equals(DAY)) {
            throw invalid(text, "a whole day is 00:00-24:00");
        }
        return new MaintenanceWindow(
                days(Objects.requireNonNullElse(parts.group(1), "mon-sun"), text),
                opens,
                closes.compareTo(opens) < 0 ? closes.plus(DAY) : closes);
    }

    /** The first moment from now on at which work of this length can start, and end in time; empty if it never can. */
    public Optional<Instant> nextStart(Instant now, Duration length, ZoneId zone) {
        LocalDate today = LocalDate.ofInstant(now, zone);
        Instant start = now;
        Instant end = Instant.MIN;
        for (LocalDate day : today.minusDays(1)
                .datesUntil(today.plusDays(DAYS_AHEAD))
                .filter(each -> days.contains(each.getDayOfWeek()))
                .toList()) {
            Instant opening = firstShowing(day, opens, zone);
            // One that opens as the last closes continues it.
            if (opening.isAfter(end) && opening.isAfter(now)) {
                start = opening;
            }
            end = firstShowing(day, closes, zone);
            if (start.isBefore(end) && !start.plus(length).isAfter(end)) {
                return Optional.of(start);
            }
        }
        return Optional.empty();
    }

    /** When the clocks first show a time, or jump over it. */
    private static Instant firstShowing(LocalDate day, Duration time, ZoneId zone) {
        LocalDateTime local = day.atStartOfDay().plus(time);
        return Optional.ofNullable(zone.getRules().getTransition(local))
                .filter(ZoneOffsetTransition::isGap)
                .map(ZoneOffsetTransition::getInstant)
                .orElseGet(() -> local.atZone(zone).toInstant());
    }

    private static Set<DayOfWeek> days(String list, String text) {
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (String range : list.split(",", -1)) {
            List<String> ends = List.of(range.split("-", -1));
            if (ends.size() > 2 || !DAYS.containsAll(ends)) {
                throw invalid(text, "the days are " + String.join(", ", DAYS));
            }
            int first = DAYS.indexOf(ends.get(0));
            int further = Math.floorMod(DAYS.indexOf(ends.get(ends.size() - 1)) - first, DAYS.size());
            IntStream.rangeClosed(first, first + further)
                    .mapToObj(DayOfWeek.MONDAY::plus)
                    .forEach(days::add);
        }
        return Set.copyOf(days);
    }

    private static Duration sinceMidnight(String time) {
        return Duration.parse("PT" + time.replace(':', 'H') + "M");
    }

    private static FedctlException invalid(String text, String fix) {
        return new FedctlException("invalid window " + Words.quote(text) + "; " + fix);
    }
}
