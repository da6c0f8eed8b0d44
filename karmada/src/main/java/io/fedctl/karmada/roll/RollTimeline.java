package io.fedctl.karmada.roll;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.report.DataCopy;
import io.fedctl.api.report.RollLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** The course of a roll's latest run, put together from what its drivers have noted on the clusters. */
public record RollTimeline(Roll roll) {
    /** With a driver's own session in place of the stored one, which lags it. */
    public RollLog log(List<String> flags, Optional<RollLog.Session> own) {
        NavigableMap<Integer, RollLog.Session> sessions = sessions();
        own.ifPresent(session -> sessions.put(session.term(), session));
        sessions.replaceAll((term, session) -> term < sessions.lastKey() ? session.replaced() : session);
        return new RollLog(
                flags,
                List.copyOf(sessions.values()),
                records().entrySet().stream()
                        .flatMap(each -> spans(each.getKey(), each.getValue(), sessions).stream())
                        .sorted(comparingInt(RollLog.Span::step))
                        .toList());
    }

    /** Those on record and these, which are the fresher, in the order of their stops. */
    public List<DataCopy> copiesWith(List<DataCopy> own) {
        return RollRecord.merged(
                records().values().stream()
                        .flatMap(record -> record.copies().stream())
                        .toList(),
                own);
    }

    /** What the latest driver has noted of itself; empty if it is of a release that noted nothing. */
    public Optional<RollLog.Session> latestSession() {
        return roll.header().map(header -> sessions().get(header.term()));
    }

    /** A phase counts once, and only if it ran to its end, so neither a hang nor the time between two drivers does. */
    Duration longestStep() {
        return records().entrySet().stream()
                .map(each -> spans(each.getKey(), each.getValue(), Map.of()).stream()
                        .filter(RollLog.Span::finished)
                        .collect(toMap(
                                RollLog.Span::phase, RollLog.Span::length, BinaryOperator.maxBy(Duration::compareTo)))
                        .values()
                        .stream()
                        .reduce(Duration.ZERO, Duration::plus))
                .max(Duration::compareTo)
                .orElse(Duration.ZERO);
    }

    /** A reason may have been used before. The IDs of runs sort by their time. */
    private Map<String, RollRecord> records() {
        Optional<String> run = roll.header()
                .map(RollRecord.Header::run)
                .or(() -> roll.records().values().stream()
                        .map(record -> record.header().run())
                        .max(String::compareTo));
        Map<String, RollRecord> records = new TreeMap<>(roll.records());
        records.values()
                .removeIf(record -> !run.equals(Optional.of(record.header().run())));
        return records;
    }

    private NavigableMap<Integer, RollLog.Session> sessions() {
        return records().values().stream()
                .flatMap(record -> record.sessions().stream())
                .collect(toMap(RollLog.Session::term, session -> session, (first, second) -> first, TreeMap::new));
    }

    private static List<RollLog.Span> spans(String cluster, RollRecord record, Map<Integer, RollLog.Session> sessions) {
        List<RollRecord.Mark> marks = record.marks();
        List<RollLog.Span> spans = new ArrayList<>();
        for (int index = 0; index < marks.size(); index++) {
            RollRecord.Mark mark = marks.get(index);
            Optional<RollRecord.Mark> next =
                    marks.stream().skip(index + 1L).findFirst().filter(each -> each.term() == mark.term());
            Instant end = next.map(RollRecord.Mark::at)
                    .or(() -> Optional.ofNullable(sessions.get(mark.term())).map(RollLog.Session::ended))
                    .filter(mark.at()::isBefore)
                    .orElse(mark.at());
            if (RollPhase.parse(mark.phase()).filter(RollPhase::isUnderWay).isPresent()) {
                boolean finished = next.filter(each -> !each.phase().equals(RollRecord.FAILED))
                        .isPresent();
                spans.add(
                        new RollLog.Span(record.step(), cluster, mark.phase(), mark.term(), mark.at(), end, finished));
            }
        }
        return spans;
    }
}
