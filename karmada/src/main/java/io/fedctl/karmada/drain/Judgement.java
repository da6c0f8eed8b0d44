package io.fedctl.karmada.drain;

import io.fedctl.api.gate.Refusal;
import io.fedctl.api.impact.Impact;
import java.util.Optional;

/** What the gates make of an impact. */
public record Judgement(Impact impact, Optional<Refusal> refusal) {}
