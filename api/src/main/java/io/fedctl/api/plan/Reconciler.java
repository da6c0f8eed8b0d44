package io.fedctl.api.plan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.EndState;
import io.fedctl.api.edit.Note;
import io.fedctl.api.edit.Notes;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Turns plans into one edit an object.
 *
 * @param prune whether each plan also removes the taints that it added earlier and no longer lists
 * @param ignoreNotFound whether a name that matches nothing is only a warning
 */
public record Reconciler(List<TaintPlan> plans, TaintAttribution attribution, boolean prune, boolean ignoreNotFound) {
    /** An object that the plans speak of, and the edit that brings it in line. */
    public record Assignment(ResourceType type, Resource object, Edit edit) {}

    /** One rule that applies to an object, and the plan that it is from. */
    private record Claim(String plan, Rule rule) {}

    /** Matches the rules with the fleet. Every error in the plans comes out here, before anything is written. */
    public List<Assignment> assign(Inventory fleet, Consumer<String> warnings) {
        plans.forEach(plan -> plan.warnings().forEach(warnings));
        List<Assignment> assignments = new ArrayList<>();
        for (Platform platform : Platforms.all()) {
            List<Claim> claims = plans.stream()
                    .flatMap(plan -> plan.rules().stream()
                            .filter(rule -> rule.platform().equals(platform))
                            .map(rule -> new Claim(plan.name(), rule)))
                    .toList();
            List<Resource> objects =
                    claims.isEmpty() ? formerlyPlanned(fleet, platform, warnings) : fleet.list(platform.type());
            Map<String, List<Claim>> byObject = match(claims, new ObjectIndex(platform, objects), warnings);
            for (Resource object : objects) {
                List<Claim> its = byObject.getOrDefault(object.name(), List.of());
                requireAgreement(object, its);
                Edit edit = live -> reconcile(platform, live, its);
                if (!its.isEmpty() || (prune && edit.apply(object).needsWrite())) {
                    assignments.add(new Assignment(platform.type(), object, edit));
                }
            }
        }
        return assignments;
    }

    /** A plan may own taints on a type that it no longer mentions. */
    private List<Resource> formerlyPlanned(Inventory fleet, Platform platform, Consumer<String> warnings) {
        try {
            return prune ? fleet.find(platform.type()).orElse(List.of()) : List.of();
        } catch (FedctlException unreadable) {
            warnings.accept(platform.type().plural() + " could not be read, so none is pruned");
            return List.of();
        }
    }

    private Map<String, List<Claim>> match(List<Claim> claims, ObjectIndex objects, Consumer<String> warnings) {
        Map<String, List<Claim>> byObject = new HashMap<>();
        for (Claim claim : claims) {
            Rule rule = claim.rule();
            String noun = rule.platform().type().singular();
            Consumer<String> unmatched = part -> warnings.accept(rule.location() + ": " + part + " matches no " + noun);
            Consumer<String> unknownName = name -> {
                if (!ignoreNotFound) {
                    throw new FedctlException(noun + " " + Words.quote(name)
                            + " not found; correct the name, or pass --ignore-not-found");
                }
                unmatched.accept("the name " + name);
            };
            Field.at(rule.location(), () -> rule.target().pick(objects, unknownName, unmatched))
                    .forEach(object -> byObject.computeIfAbsent(object.name(), name -> new ArrayList<>())
                            .add(claim));
        }
        return byObject;
    }

    /** Only a statement that is new is checked, against the first rule to make each other one on its subject. */
    private static void requireAgreement(Resource object, List<Claim> claims) {
        Map<String, Map<String, Rule>> bySubject = new HashMap<>();
        for (Claim claim : claims) {
            Rule rule = claim.rule();
            rule.statements().forEach(statement -> {
                Map<String, Rule> said =
                        bySubject.computeIfAbsent(statement.getKey(), subject -> new LinkedHashMap<>());
                if (!said.containsKey(statement.getValue())) {
                    said.values().forEach(earlier -> requireAgreement(object, earlier, rule));
                    said.put(statement.getValue(), rule);
                }
            });
        }
    }

    private static void requireAgreement(Resource object, Rule earlier, Rule rule) {
        earlier.disagreement(rule).ifPresent(what -> {
            throw new FedctlException(rule.location() + ": this rule and the one at " + earlier.location()
                    + " disagree about " + what + " on " + object + "; make them agree, or pick different objects");
        });
    }

    /** Applies the plans, then the cordon. A taint that one plan drops and another lists is not pruned. */
    private Change reconcile(Platform platform, Resource before, List<Claim> claims) {
        Set<Taint> listed = claims.stream()
                .flatMap(claim -> claim.rule().taints().additions().stream())
                .collect(toSet());
        Map<String, List<Rule>> byPlan =
                claims.stream().collect(groupingBy(Claim::plan, mapping(Claim::rule, toList())));
        Set<String> owners =
                prune ? Notes.of(before).all().stream().map(Note::plan).collect(toSet()) : Set.of();
        List<EndState> states = plans.stream()
                .map(TaintPlan::name)
                .distinct()
                .filter(plan -> byPlan.containsKey(plan) || owners.contains(plan))
                .map(plan -> endState(
                        platform, before, byPlan.getOrDefault(plan, List.of()), attribution.forPlan(plan), listed))
                .toList();
        Change planned = EndState.together(states).apply(before);
        Change cordon = claims.stream()
                .map(claim -> claim.rule().cordoned())
                .filter(Objects::nonNull)
                .findFirst()
                .map(cordoned -> cordoned
                        ? platform.cordon().on(attribution)
                        : platform.cordon().off())
                .orElse(object -> Change.of(object, object, Result.UNCHANGED))
                .apply(planned.after());
        return Change.of(before, cordon.after(), Result.CONFIGURED)
                .warn(planned.warnings())
                .warn(cordon.warnings())
                .warn(platform.rules().controllerWarnings(differing(before, cordon.after())));
    }

    /** The taints that only one of two states has. */
    private static List<Taint> differing(Resource before, Resource after) {
        Set<Taint> old = new LinkedHashSet<>(before.taints());
        List<Taint> added =
                after.taints().stream().filter(taint -> !old.remove(taint)).toList();
        return Stream.concat(added.stream(), old.stream()).toList();
    }

    private EndState endState(
            Platform platform, Resource object, List<Rule> rules, TaintAttribution owner, Set<Taint> listed) {
        Map<String, Optional<String>> labels = new LinkedHashMap<>();
        Map<String, Optional<String>> annotations = new TreeMap<>();
        for (Rule rule : rules) {
            if (rule.labelPolicy().covers(object, rule.labels())) {
                rule.labels().entrySet().stream()
                        .filter(label -> rule.labelPolicy().sets(object, label.getKey()))
                        .forEach(label -> labels.put(label.getKey(), label.getValue()));
                annotations.putAll(rule.annotations());
            }
        }
        TaintChanges taints = new TaintChanges(
                platform.rules(),
                rules.stream()
                        .flatMap(rule -> rule.taints().additions().stream())
                        .distinct()
                        .toList(),
                rules.stream()
                        .flatMap(rule -> rule.taints().removals().stream())
                        .distinct()
                        .toList());
        return new EndState(taints, labels, annotations, owner, taint -> prune && !listed.contains(taint.untimed()));
    }
}
