package io.fedctl.karmada.move;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import io.fedctl.api.report.DataCopy;
import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.PassResult;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.reconcile.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which passes are due for the claims of one copy, which all run side by side. What came of them is known to this run alone. */
record CopyPasses(MoveContext context, Binding binding, CopyRecord record) {
    /** Each rehearsal has less to catch up on than the last, so one that is too slow is tried again. */
    private static final int MOST_REHEARSALS = 3;

    /** The workload is stopped meanwhile, so the final pass is not tried for long. */
    private static final int MOST_FINAL_FAILURES = 3;

    /** Each try gets somewhere, and so holds the timeouts off, even if none can ever end. */
    private static final int MOST_OTHER_FAILURES = 12;

    /** Data that waits for other volumes is copied again this often, so that the prediction holds. */
    private static final Duration STAYS_WARM = Duration.ofMinutes(1);

    /** The first of these steps that ends the move, or else the first that waits. All are evaluated, so that all their calls are made. */
    static Optional<Step> worstOf(Stream<Optional<Step>> steps) {
        return steps.flatMap(Optional::stream).toList().stream()
                .min(comparing(step -> !(step instanceof Step.Blocked)));
    }

    CopyPass of(CopyPass.Kind kind, long round, String claim) {
        return new CopyPass(
                kind,
                binding.id(),
                binding.apiVersion(),
                binding.ref(),
                record.id(),
                record.step(),
                round,
                claim,
                record.dataOn(),
                record.target());
    }

    /** What is due until a pass has succeeded. */
    Optional<Step> await(CopyPass pass, Cause meanwhile) {
        Optional<CommandResult> last = context.call(pass);
        if (last.isEmpty()) {
            return Optional.of(new Step.Wait(meanwhile));
        }
        if (last.get().error().isPresent()) {
            String error = last.get().error().orElseThrow();
            int most = pass.kind() == CopyPass.Kind.FINAL ? MOST_FINAL_FAILURES : MOST_OTHER_FAILURES;
            return Optional.of(
                    last.get().failures() >= most
                            ? new Step.Blocked(new Cause.CopyRefused(error))
                            : new Step.Wait(new Cause.PassFailed(pass.claim(), error)));
        }
        return resultOf(pass) instanceof PassResult.Refused refused
                ? Optional.of(new Step.Blocked(new Cause.CopyRefused(refused.why())))
                : Optional.empty();
    }

    /** That of a pass which has succeeded. */
    PassResult resultOf(CopyPass pass) {
        return (PassResult) context.resultOf(pass).flatMap(CommandResult::value).orElseThrow();
    }

    /**
     * What is due until every claim is warm, and has had its last rehearsal.
     *
     * @param enough how short a rehearsal must be to be the last; zero for any
     */
    Optional<Step> warm(Duration enough) {
        return worstOf(shared().map(claim -> warm(claim, enough)));
    }

    /** How long the slowest claim's last rehearsal took. */
    Duration rehearsed() {
        return shared().map(claim -> made(CopyPass.Kind.REHEARSAL, claim))
                .filter(not(List::isEmpty))
                .map(rehearsals -> rehearsals.get(rehearsals.size() - 1).took())
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    Optional<Step> finish(long round) {
        Cause copying = new Cause.CopyingRest(record.dataOn(), record.target());
        return worstOf(record.volumes().stream()
                .map(each -> await(of(CopyPass.Kind.FINAL, round, each.name()), copying)));
    }

    PassResult.Copied finalOf(String claim, long round) {
        return (PassResult.Copied) resultOf(of(CopyPass.Kind.FINAL, round, claim));
    }

    DataCopy.Claim summary(String claim, long round) {
        long sent = context.earlier().commands().entrySet().stream()
                .filter(each -> each.getKey() instanceof CopyPass pass
                        && pass.workload().equals(binding.id())
                        && pass.record().equals(record.id())
                        && pass.claim().equals(claim)
                        && pass.to().equals(record.target()))
                .mapToLong(each ->
                        each.getValue().value().orElse(null) instanceof PassResult.Copied copied ? copied.sent() : 0)
                .sum();
        return new DataCopy.Claim(
                claim,
                finalOf(claim, round).bytes(),
                sent,
                finalOf(claim, round).verified());
    }

    private Optional<Step> warm(String claim, Duration enough) {
        Cause warming = new Cause.Warming(record.dataOn(), record.target());
        Optional<Step> due = await(of(CopyPass.Kind.WARM, 0, claim), warming);
        for (int round = 0; due.isEmpty() && round < MOST_REHEARSALS; round++) {
            CopyPass rehearsal = of(CopyPass.Kind.REHEARSAL, round, claim);
            due = await(rehearsal, warming);
            if (due.isEmpty()
                    && (enough.isZero()
                            || ((PassResult.Copied) resultOf(rehearsal)).took().compareTo(enough) <= 0)) {
                return keepWarm(claim, rehearsal, warming);
            }
        }
        return due;
    }

    /** Such a pass holds nothing up, unless it shows that the copy cannot succeed. */
    private Optional<Step> keepWarm(String claim, CopyPass rehearsal, Cause warming) {
        int round = made(CopyPass.Kind.WARM, claim).size();
        CopyPass latest = round == 1 ? rehearsal : of(CopyPass.Kind.WARM, round - 1L, claim);
        return new Timer(
                                context.resultOf(latest).orElseThrow().at(),
                                context.state().now())
                        .hasLasted(STAYS_WARM)
                ? await(of(CopyPass.Kind.WARM, round, claim), warming).filter(Step.Blocked.class::isInstance)
                : Optional.empty();
    }

    /** The passes of a kind that have succeeded, in order. */
    private List<PassResult.Copied> made(CopyPass.Kind kind, String claim) {
        List<PassResult.Copied> made = new ArrayList<>();
        while (context.resultOf(of(kind, made.size(), claim))
                        .flatMap(CommandResult::value)
                        .orElse(null)
                instanceof PassResult.Copied copied) {
            made.add(copied);
        }
        return made;
    }

    /** The claims that a mover can mount while the workload runs. */
    private Stream<String> shared() {
        return record.volumes().stream()
                .filter(not(CopyRecord.Volume::exclusive))
                .map(CopyRecord.Volume::name);
    }
}
