package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Template.claim;
import static io.fedctl.patch.simulator.Template.configMap;
import static io.fedctl.patch.simulator.Template.daemonSet;
import static io.fedctl.patch.simulator.Template.deployment;
import static io.fedctl.patch.simulator.Template.job;
import static io.fedctl.patch.simulator.Template.namespace;
import static io.fedctl.patch.simulator.Template.service;
import static io.fedctl.patch.simulator.Template.statefulSet;
import static io.fedctl.patch.simulator.Template.widget;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builds a small fleet of whole applications from a seed. */
record Fleets(World world, Dice dice) {
    private static final List<Policy> POLICIES = List.of(
            Policy.EVERYWHERE,
            Policy.DIVIDED,
            Policy.DIVIDED,
            Policy.A_THEN_B,
            Policy.A_THEN_B.divided(),
            Policy.A_AND_B_THEN_C.divided(),
            Policy.A_AND_B_THEN_C.onAtMost(2),
            Policy.on("a", "b").divided(),
            Policy.DIVIDED.toleratingEverything(),
            Policy.DIVIDED.toleratingCordons(),
            Policy.A_THEN_B.toleratingDrainsFor(10));

    void generate() {
        world.karmada.evicts = dice.oneIn(2);
        for (Member member : world.members.values()) {
            if (dice.oneIn(5)) {
                member.reachedBy(dice.oneIn(3) ? Member.Mode.PUSH_WITHOUT_PROXY : Member.Mode.PULL);
            }
            member.hasForeignPods = dice.oneIn(3);
        }
        if (dice.oneIn(8)) {
            Stream.of(World.Right.values()).filter(right -> dice.oneIn(2)).forEach(world.denied::add);
        }
        world.log(() -> "eviction is " + (world.karmada.evicts ? "on" : "off") + ", the account lacks " + world.denied
                + ", the members are "
                + world.members.values().stream().map(member -> member.mode).toList());
        application("shop");
        if (dice.oneIn(8)) {
            application("mail");
        }
        world.settle();
        world.templates.stream().filter(template -> dice.oneIn(2)).toList().forEach(this::skew);
        if (dice.oneIn(6)) {
            dice.pick(List.copyOf(world.members.values())).hasRoomFor(2);
            world.settle();
        }
    }

    /** A database, and what uses it, where every member can be reached. */
    void generateWithData() {
        world.karmada.evicts = dice.oneIn(2);
        Policy policy = dice.pick(List.of(
                Policy.A_THEN_B,
                Policy.A_THEN_B.divided(),
                Policy.tiers("'a'", "'b', 'c'").onAtMost(1),
                Policy.EVERYWHERE.onAtMost(1)));
        boolean mountsClaim = dice.oneIn(3);
        Template db = mountsClaim
                ? deployment("db", 1)
                : statefulSet(
                        "db", dice.between(1, 2), dice.oneIn(3) ? Template.Storage.DELETED : Template.Storage.KEPT);
        List<Template> objects = new ArrayList<>(List.of(
                deployment("web", dice.between(1, 4)).placed(dice.oneIn(2) ? policy : Policy.DIVIDED),
                db.database().placed(policy)));
        db.purgesDirectly = dice.oneIn(6);
        if (mountsClaim) {
            objects.add(claim("data").following(db));
        }
        if (dice.oneIn(3)) {
            objects.add(configMap("config").following(db));
        }
        if (dice.oneIn(4)) {
            objects.add(
                    statefulSet("files", 1, Template.Storage.KEPT).database().placed(policy));
        }
        if (dice.oneIn(4)) {
            objects.add(deployment("gateway", 1));
        }
        if (dice.oneIn(4)) {
            objects.stream()
                    .filter(Template::isWorkload)
                    .forEach(workload -> workload.ruled("order", dice.between(-1, 1)));
        }
        objects.forEach(world::add);
        world.settle();
    }

    private void application(String namespace) {
        Template web = workload().in(namespace);
        Policy policy = web.policy;
        List<Template> objects = new ArrayList<>(List.of(web));
        BiConsumer<Integer, Supplier<Template>> sometimes = (oneIn, part) -> {
            if (dice.oneIn(oneIn)) {
                Template template = part.get();
                objects.add(template.isContainer() ? template.in("") : template.in(namespace));
            }
        };
        sometimes.accept(4, () -> service("front").placed(policy).neededBy(web));
        sometimes.accept(4, () -> configMap("config").following(web));
        sometimes.accept(5, () -> claim("data").following(web));
        sometimes.accept(6, () -> deployment("gateway", 1));
        sometimes.accept(
                8, () -> job("report").placed(dice.oneIn(3) ? Policy.A_THEN_B.toleratingCordons() : Policy.A_THEN_B));
        sometimes.accept(12, () -> deployment("api", 2).placed(policy));
        sometimes.accept(16, () -> claim("disk").placed(policy).neededBy(web));
        sometimes.accept(16, () -> configMap("local").placed(Policy.on("a")));
        sometimes.accept(16, () -> daemonSet("agent").neededBy(web));
        sometimes.accept(16, () -> namespace(namespace).placed(policy).neededBy(web));
        sometimes.accept(32, () -> new Template(Template.Kind.DEFINITION, namespace + "-crd", 0));
        objects.forEach(world::add);
    }

    /** Divided replicas often stand otherwise than the scheduler would put them today. */
    private void skew(Template workload) {
        SortedMap<String, Integer> shares = world.binding(workload).scheduled();
        if (workload.policy.isDivided() && shares.size() > 1 && shares.get(shares.firstKey()) > 0) {
            shares.merge(shares.lastKey(), 1, Integer::sum);
            shares.compute(shares.firstKey(), (cluster, share) -> share == 1 ? null : share - 1);
            world.server.patch(
                    workload.path(), Raw.setting("spec", "clusters", BindingJson.targets(shares)), Author.OWNER);
            world.settle();
        }
    }

    private Template workload() {
        Template.Storage storage = dice.pick(List.of(Template.Storage.values()));
        Template workload =
                switch (dice.between(0, 9)) {
                    case 0 -> statefulSet("web", dice.between(1, 4), storage);
                    case 1 -> widget("web", storage);
                    default -> deployment("web", dice.between(1, 6));
                };
        if (dice.oneIn(7)) {
            return workload.purgedDirectly().placed(dice.oneIn(3) ? dice.pick(POLICIES) : Policy.A_THEN_B);
        }
        workload.placed(dice.pick(POLICIES));
        return workload.replicas > 1 && !workload.policy.isDivided() && dice.oneIn(5)
                ? workload.overridden(dice.pick(List.of("a", "b")), workload.replicas - 1)
                : workload;
    }
}
