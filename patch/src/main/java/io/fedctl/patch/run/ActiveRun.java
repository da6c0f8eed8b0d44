package io.fedctl.patch.run;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.report.DataCopy;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.ProbeResult;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.patch.concurrent.Parallel;
import io.fedctl.patch.write.WriteResult;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run under way. It folds what became of each write into the objects' progress, and that into the Report. */
public final class ActiveRun {
    private static final String UNFINISHED = "the run has not ended: it is under way, or was killed";

    private final RunContext context;
    private final RunOptions options;
    private final List<Task> tasks;
    private final AtomicReferenceArray<ObjectProgress> objects;
    private final Instant started;
    private final ImpactGate gate;
    private final Journal journal;
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private volatile List<Report.Move> moves = List.of();
    private volatile List<DataCopy> copies = List.of();
    private volatile List<ProbeResult> probes = List.of();

    /** Why no further write is sent; null while all is well. */
    private volatile @Nullable String halted;

    /** Whether the user is to be told what an evicting taint endangers. */
    private volatile boolean evicts;

    /** Whether the run goes on after its writes, so that their results are not yet its own. */
    private volatile boolean underWay;

    public ActiveRun(RunContext context, RunOptions options, List<Task> tasks, ImpactGate.Predictor predictor) {
        Optional.ofNullable(options.oversight().user()).ifPresent(ServerUser::ask);
        this.context = context;
        this.options = options;
        this.tasks = tasks;
        this.started = context.clock().instant();
        this.objects = new AtomicReferenceArray<>(
                tasks.stream().map(ObjectProgress::of).toArray(ObjectProgress[]::new));
        this.gate = new ImpactGate(context, options, predictor);
        this.journal = new Journal(
                context,
                options.oversight().archive(),
                options.dryRun() == DryRun.NONE && context.fleet().origin().keepsWrites(),
                started);
    }

    /** The objects that pass a test, by their places among the tasks. */
    public List<Integer> where(Predicate<ObjectProgress> test) {
        return IntStream.range(0, objects.length())
                .filter(index -> test.test(get(index)))
                .boxed()
                .toList();
    }

    public ObjectProgress get(int index) {
        return objects.get(index);
    }

    public void update(int index, UnaryOperator<ObjectProgress> next) {
        objects.set(index, next.apply(get(index)));
    }

    public boolean isHalted() {
        return halted != null || context.cancellation().isCancelled();
    }

    /** Has {@link #admit} turn the run down, whatever its impact. */
    public void refuse(Refusal refusal) {
        gate.refuse(refusal);
    }

    /**
     * Decides, before any write, whether the run goes ahead.
     *
     * @param moved what the gates judge for the clusters whose workloads it may move, with or without a pending write
     */
    public boolean admit(Map<Ref, Change> moved) {
        Map<Ref, Change> changes = new LinkedHashMap<>();
        all().filter(each -> each.isPending() || moved.containsKey(each.ref()))
                .forEach(each -> changes.put(
                        each.ref(),
                        moved.containsKey(each.ref())
                                ? moved.get(each.ref())
                                : requireNonNull(each.pending()).change()));
        evicts = options.oversight().archive() != null
                && options.terms().operation() == null
                && options.dryRun() == DryRun.NONE
                && !context.fleet().origin().offline()
                && changes.values().stream().anyMatch(EvictionWarning::addsEvictingTaint);
        if (gate.judge(changes).refuses()) {
            halted = "refused";
        } else if (options.atomic() && all().anyMatch(ObjectProgress::isFailed)) {
            halted = "the change is atomic, and another object cannot take it";
        } else if (!changes.isEmpty() && !isConfirmed()) {
            halted = "refused";
        } else if (evicts) {
            gate.look(changes);
        }
        if (isHalted()) {
            boolean drains = options.terms().operation() == RecordedOptions.Operation.DRAIN;
            where(each -> each.isPending() || (drains && !each.isFailed()))
                    .forEach(index -> update(index, this::skipped));
        }
        return !isHalted();
    }

    private boolean isConfirmed() {
        return Optional.ofNullable(options.oversight().confirmation())
                .map(user -> !gate.answer(user.test(report(ObjectProgress::settled, true)))
                        .refuses())
                .orElse(true);
    }

    /** Judges what is left to do on fresh facts, and halts the run if a gate now refuses. */
    public ImpactGate.Judgement judgeRest(Map<Ref, Change> rest) {
        ImpactGate.Judgement judgement = gate.judgeRest(rest);
        halted = judgement.refuses() ? "refused" : halted;
        return judgement;
    }

    public Optional<Impact> impact() {
        return Optional.ofNullable(gate.judgement().impact());
    }

    /** Puts a long run into the history as unfinished, and returns its id there. */
    public String record() {
        underWay = true;
        save();
        journal.announce(this::report);
        return journal.id();
    }

    /** Who runs it. */
    public String user() {
        return options.oversight().userOn(context.fleet());
    }

    public void warn(String warning) {
        warnings.add(warning);
    }

    public void setCopies(List<DataCopy> all) {
        copies = all;
    }

    public void setMoves(List<Report.Move> all) {
        moves = all;
    }

    public void setProbes(List<ProbeResult> all) {
        probes = all;
    }

    /** Sends the pending writes. Their intent is in the history before the first goes out. */
    public void write() {
        List<Integer> pending = where(ObjectProgress::isPending);
        if (options.dryRun() == DryRun.CLIENT) {
            pending.forEach(index -> update(
                    index,
                    each -> each.after(new WriteResult.Confirmed(
                            requireNonNull(each.pending()).change().after()))));
            return;
        }
        if (!pending.isEmpty()) {
            save();
        }
        new WriteRounds(context, options, tasks, this, gate).send(pending);
        if (options.atomic()
                && options.dryRun() == DryRun.NONE
                && pending.stream().map(this::get).anyMatch(ObjectProgress::isFailed)
                && !context.cancellation().isCancelled()) {
            Parallel.forEach(
                    where(each -> each.entry().mayHaveChanged()),
                    options.parallel(),
                    index -> update(index, new Rollback(context)::undo));
        }
    }

    public Outcome finish() {
        underWay = false;
        try {
            context.fleet().commit();
        } catch (FedctlException e) {
            where(each -> each.entry().mayHaveChanged())
                    .forEach(index -> update(index, each -> each.concluded(Result.FAILED, e.getMessage())));
        }
        if (evicts && all().anyMatch(each -> each.entry().mayHaveChanged())) {
            impact().ifPresent(impact ->
                    warnings.addAll(EvictionWarning.warnings(impact, journal.isRecorded() ? journal.id() : "")));
        }
        journal.close(this::report);

        List<Resource> results = all().filter(each ->
                        each.entry().result().isSuccess() && each.entry().result() != Result.DELETED)
                .map(ObjectProgress::object)
                .filter(Objects::nonNull)
                .toList();
        return new Outcome(
                report(ObjectProgress::entry, !gate.isUnasked()),
                results,
                journal.isRecorded(),
                Optional.ofNullable(gate.judgement().refusal()));
    }

    void halt(String why) {
        halted = why;
    }

    /** Puts the present intent on disk. */
    void save() {
        journal.record(this::report);
    }

    ObjectProgress skipped(ObjectProgress progress) {
        return progress.ended(Result.SKIPPED, Objects.requireNonNullElse(halted, "interrupted"));
    }

    private Stream<ObjectProgress> all() {
        return IntStream.range(0, objects.length()).mapToObj(this::get);
    }

    private Report report() {
        return report(
                each -> underWay && !each.isFailed() && !each.isPending()
                        ? each.entry().with(each.entry().result(), UNFINISHED)
                        : each.entry(),
                true);
    }

    private Report report(Function<ObjectProgress, Report.Entry> entries, boolean withImpact) {

        ImpactGate.Judgement judgement = gate.judgement();
        Impact impact = judgement.impact();
        List<String> allWarnings = Stream.of(
                        all().filter(each -> !each.isFailed()).flatMap(each -> each.warnings().stream()),
                        Stream.ofNullable(impact).flatMap(each -> each.warnings().stream()),
                        gate.warnings().stream(),
                        warnings.stream())
                .flatMap(each -> each)
                .distinct()
                .toList();
        return new Report(
                journal.id(),
                started.truncatedTo(ChronoUnit.SECONDS),
                user(),
                context.fleet().origin(),
                options.dryRun(),
                options.command(),
                options.reason(),
                all().map(entries).toList(),
                withImpact ? impact : null,
                allWarnings,
                judgement.refusal() == null ? "" : judgement.refusal().message(),
                moves,
                options.oversight().approval(),
                options.terms(),
                List.of(),
                copies,
                probes,
                null);
    }
}
