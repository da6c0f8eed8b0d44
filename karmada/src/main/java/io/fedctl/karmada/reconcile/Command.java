package io.fedctl.karmada.reconcile;

/** One call of a user's own program or callback. Equal commands are the same call, which never runs twice at once. */
public interface Command {}
