package io.fedctl.api.resource;

import java.util.function.Function;
import java.util.function.Supplier;

/** The three cases of an {@link Answer}. They are hidden, since {@code instanceof} would let a caller pass one over. */
final class Answers {
    record Found<T>(T value) implements Answer<T> {
        @Override
        public <R> R match(Function<T, R> found, Supplier<R> absent, Function<ReadFailure, R> unreadable) {
            return found.apply(value);
        }
    }

    record Absent<T>() implements Answer<T> {
        @Override
        public <R> R match(Function<T, R> found, Supplier<R> absent, Function<ReadFailure, R> unreadable) {
            return absent.get();
        }
    }

    record Unreadable<T>(ReadFailure why) implements Answer<T> {
        @Override
        public <R> R match(Function<T, R> found, Supplier<R> absent, Function<ReadFailure, R> unreadable) {
            return unreadable.apply(why);
        }
    }

    private Answers() {}
}
