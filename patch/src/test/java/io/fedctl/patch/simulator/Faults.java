package io.fedctl.patch.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What goes wrong between fedctl and the control plane. A request reads as {@code PATCH clusters/a} or {@code GET proxy/b/pods}. */
final class Faults {
    /** What becomes of a request. */
    enum Fault {
        NONE,
        /** 401. */
        UNAUTHORIZED,
        /** 403. */
        FORBIDDEN,
        /** 429, after the client's own retries. */
        THROTTLED,
        /** 500, and nothing is done. */
        ERROR,
        /** It is carried out, and the connection breaks. */
        ANSWER_LOST,
        /** No answer comes, and a watch shows nothing more. */
        SILENCE,
        /** No answer comes, and a write is carried out some seconds later. */
        LATE,
        /** The process gets {@code kill -9} as it is about to send it. */
        KILLED_BEFORE,
        /** The same, as the answer is on its way. */
        KILLED_AFTER
    }

    /**
     * One request.
     *
     * @param connection how often its process has reconnected
     */
    record Request(Run run, String line, JsonNode body, int connection) {
        boolean isWrite() {
            return Stream.of("PATCH", "POST", "PUT", "DELETE").anyMatch(line::startsWith);
        }
    }

    /** The requests that meet no fault, too. */
    final List<Request> seen = new ArrayList<>();

    private final List<Function<Request, Fault>> rules = new ArrayList<>();

    void add(Function<Request, Fault> rule) {
        rules.add(rule);
    }

    /** For the requests that start with a regular expression. */
    void always(String requests, Fault fault) {
        first(Integer.MAX_VALUE, requests, fault);
    }

    void first(int count, String requests, Fault fault) {
        Pattern pattern = Pattern.compile(requests);
        AtomicInteger left = new AtomicInteger(count);
        add(request -> pattern.matcher(request.line()).lookingAt() && left.getAndDecrement() > 0 ? fault : Fault.NONE);
    }

    /** Lets something happen just before the first such request arrives. */
    void before(String request, Runnable rival) {
        AtomicBoolean due = new AtomicBoolean(true);
        add(each -> {
            if (each.line().matches(request) && due.getAndSet(false)) {
                rival.run();
            }
            return Fault.NONE;
        });
    }

    void clear() {
        rules.clear();
    }

    Fault of(Request request) {
        seen.add(request);
        for (Function<Request, Fault> rule : rules) {
            Fault fault = rule.apply(request);
            if (fault != Fault.NONE) {
                return fault;
            }
        }
        return Fault.NONE;
    }
}
