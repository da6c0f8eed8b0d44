/**
 * Runs the real product on an in-memory Karmada and a virtual clock. docs/testing.md says how to play it.
 *
 * <h2>Its parts</h2>
 *
 * <ul>
 *   <li>{@code Timeline}, {@code VirtualProcess}: each thread of the product is a fiber. One runs at a time, and the clock
 *       jumps to whatever is due next.
 *   <li>{@code ApiServer}, {@code Controllers}: locked writes, a scheduler whose patch has no lock, dependencies, Works,
 *       evictions, and restarts of the controllers. Each takes its time.
 *   <li>{@code Member}, {@code Copy}: Push and Pull members, outages, sick and foreign Pods, overrides, autoscalers, an
 *       unknown kind, and volumes as counters.
 *   <li>{@code Connection}, {@code LaggingWatch}, {@code Faults}: missing rights, 429s, errors, lost and late answers,
 *       watches that lag or die, and a kill at any write.
 *   <li>{@code Command}, {@code Scripts}: two processes at once, Ctrl-C and SIGSTOP, colleagues' cordons, and the user's
 *       commands, which take time, fail, and steer a load balancer.
 *   <li>{@code Story}, {@code Fleets}, {@code Trouble}: what a seed picks. Drains, restores, uncordons, undos, expiries and
 *       rolls, of one cluster or several.
 * </ul>
 *
 * <p>A new flag or command goes into {@code Requests}, and into {@code Story} for seeds to use it. A kind of object goes
 * into {@code Template}, {@code Manifests} and {@code Fleets}, and a disaster into {@code Trouble}.
 *
 * <h2>The oracle</h2>
 *
 * <p>It reads the objects' JSON and the world's plain state; {@code OracleTest} fails if it uses a class of the product. It
 * judges each write that is fedctl's doing, which includes what Karmada's controllers write because of one. A write answers
 * for all that its process could have read. A disaster that nobody could see yet counts as coming after the write.
 *
 * <ul>
 *   <li>{@code ReadyReplicas}: ready replicas stay, and no member is relied on that has not answered. Where there is no
 *       room to surge, a quarter of the replicas may shift at a time.
 *   <li>{@code Oracle}: data stays, and so does what a running workload needs. No copy is deleted while traffic is sent to
 *       it. A workload with {@code purgeMode: Directly} never runs twice, and finished work never runs again.
 *   <li>{@code EndStates}: exit 0 means the end state, and a restore leaves all as it was.
 *   <li>{@code Story}: on a healthy fleet, the same command finishes and the opposite one reverses. A dry run says what the
 *       drain does.
 *   <li>{@code RollOracle}: a roll runs COMMAND on each cluster only once that is empty, under one driver and within
 *       {@code --max-unavailable}. A colleague's cordon stays.
 * </ul>
 */
package io.fedctl.patch.simulator;
