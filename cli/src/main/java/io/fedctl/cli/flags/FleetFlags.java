package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.resource.Ref;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Terminal;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.kube.Environment;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.connect.ConnectionOptions.Flag;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.fleet.FileFleet;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.history.Archive;
import io.fedctl.patch.history.History;
import io.fedctl.patch.history.TeamHistory;
import io.fedctl.patch.run.RunContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose the fleet: a server as kubectl would reach it, or a file. */
public final class FleetFlags {
    public static final String MIXIN = "fleet";

    @Option(
            names = "--offline",
            paramLabel = "FILE",
            description = "Work on a saved fleet, with no server. - is stdin.")
    @Nullable
    public String offline;

    @Option(names = "--in-place", description = "Write changes back to the --offline file.")
    boolean inPlace;

    @Option(names = "--kubeconfig", paramLabel = "FILE", description = "The kubeconfig, in place of KUBECONFIG.")
    String kubeconfig = "";

    @Option(
            names = {"--context", "--karmada-context"},
            paramLabel = "NAME",
            description = "The kubeconfig context.")
    public String context = "";

    @Option(
            names = "--member",
            paramLabel = "CLUSTER",
            description = "Reach this member's nodes through Karmada's proxy.")
    @Nullable
    String member;

    @Option(
            names = {"-s", "--server"},
            paramLabel = "URL",
            description = "The API server.")
    String server = "";

    @Option(names = "--user", paramLabel = "NAME", description = "The kubeconfig user.")
    String user = "";

    @Option(names = "--token", paramLabel = "TOKEN", description = "A bearer token.")
    String token = "";

    @Option(names = "--client-certificate", paramLabel = "FILE", description = "A client certificate.")
    String clientCertificate = "";

    @Option(names = "--client-key", paramLabel = "FILE", description = "Its private key.")
    String clientKey = "";

    @Option(names = "--certificate-authority", paramLabel = "FILE", description = "The only CA to trust.")
    String certificateAuthority = "";

    @Option(names = "--tls-server-name", paramLabel = "NAME", description = "The name on the server's certificate.")
    String tlsServerName = "";

    @Option(names = "--insecure-skip-tls-verify", description = "Do not check the server's certificate.")
    boolean insecure;

    @Option(names = "--as", paramLabel = "USER", description = "Impersonate this user.")
    String as = "";

    @Option(names = "--as-group", paramLabel = "GROUP", description = "And this group. May be repeated.")
    List<String> asGroups = new ArrayList<>();

    @Option(names = "--as-uid", paramLabel = "UID", description = "And this uid.")
    String asUid = "";

    @Option(
            names = "--request-timeout",
            paramLabel = "D",
            description = "The limit for one request. Default 30s; 0 is none.")
    public String requestTimeout = "30s";

    @Option(
            names = "--karmada-version",
            paramLabel = "vX.Y",
            description = "Predict for this Karmada, in place of the one detected or the snapshot's.")
    @Nullable
    String karmadaVersion;

    @Option(
            names = "--history-namespace",
            paramLabel = "NS",
            description =
                    "Keep the history in this namespace of the control plane too, and read it from there. Default: $FEDCTL_HISTORY_NAMESPACE.")
    @Nullable
    String historyNamespace;

    @Option(
            names = {"-v", "--v"},
            paramLabel = "LEVEL",
            description = "Log each request to stderr. A bare -v will do.")
    int verbosity;

    /** A client that only reads. */
    public FleetClient connect(Invocation invocation) {
        return FleetClient.of(
                context(invocation, open(invocation, DryRun.CLIENT, invocation.cancellation()), invocation.terminal()));
    }

    /** A client that knows the history, and adds to it. A file is locked only if it is going to be written. */
    public FleetClient connect(Invocation invocation, DryRun dryRun) {
        return connect(invocation, dryRun, invocation.terminal(), invocation.cancellation());
    }

    /** The same, with another listener than the terminal, and with a cancellation of its own for the connection. */
    public FleetClient connect(
            Invocation invocation, DryRun dryRun, RunContext.Listener listener, Cancellation connection) {
        Fleet fleet = open(invocation, dryRun, connection);
        return FleetClient.of(context(invocation, fleet, listener), archive(invocation, fleet));
    }

    /**
     * The user's history, and the team's if a namespace is set. A saved fleet has no team.
     *
     * @param open the fleet that the command has opened, if any. Its connection is used unless it leads to a member, or
     *     has been interrupted: an interrupted run belongs in the history too.
     */
    public Archive archive(Invocation invocation, @Nullable Fleet open) {
        String namespace = historyNamespace == null
                ? invocation.environment().variable("FEDCTL_HISTORY_NAMESPACE")
                : historyNamespace;
        TeamHistory team = namespace.isEmpty() || offline != null
                ? null
                : new TeamHistory(
                        Ref.requireSegment("history namespace", namespace),
                        () -> Optional.ofNullable(open)
                                .filter(fleet -> member == null
                                        && !invocation.cancellation().isCancelled()),
                        () -> ApiServerFleet.connect(
                                connection(), "", Optional.empty(), environment(invocation), new Cancellation()));
        return new Archive(invocation.environment(), team, invocation.terminal()::warning);
    }

    private static RunContext context(Invocation invocation, Fleet fleet, RunContext.Listener listener) {
        return new RunContext(
                fleet, invocation.clock(), invocation.cancellation(), History.of(invocation.environment()), listener);
    }

    private Fleet open(Invocation invocation, DryRun dryRun, Cancellation cancellation) {
        Optional<String> version = Optional.ofNullable(karmadaVersion)
                .map(given -> KarmadaVersion.parse(given).toString());
        if (offline == null) {
            if (inPlace) {
                throw new FedctlException("--in-place needs --offline FILE");
            }
            if (member != null && dryRun == DryRun.SERVER) {
                throw new FedctlException(
                        "--dry-run=server does not go with --member, because Karmada's proxy refuses dry runs; use --dry-run=client, or the member's own kubeconfig");
            }
            String through = member == null ? "" : Ref.requireSegment("--member", member);
            return ApiServerFleet.connect(connection(), through, version, environment(invocation), cancellation);
        }
        if (offline.isEmpty()) {
            throw new FedctlException("--offline needs a file name; is a shell variable unset?");
        }
        if (member != null || dryRun == DryRun.SERVER) {
            throw new FedctlException((member != null ? "--member" : "--dry-run=server")
                    + " needs a server, so it does not go with --offline");
        }
        FileFleet.Options options = new FileFleet.Options(/* advanceVersions= */ false, version);
        Fleet fleet = inPlace && dryRun == DryRun.NONE
                ? FileFleet.inPlace(Path.of(offline), options, cancellation)
                : FileFleet.of(invocation.read(offline), options);
        fleet.warnings().forEach(invocation.terminal()::warning);
        return fleet;
    }

    public ConnectionOptions connection() {
        return ConnectionOptions.DEFAULTS
                .with(Flag.KUBECONFIG, kubeconfig)
                .with(Flag.CONTEXT, context)
                .with(Flag.SERVER, server)
                .with(Flag.USER, user)
                .with(Flag.TOKEN, token)
                .with(Flag.CLIENT_CERTIFICATE, clientCertificate)
                .with(Flag.CLIENT_KEY, clientKey)
                .with(Flag.CERTIFICATE_AUTHORITY, certificateAuthority)
                .with(Flag.TLS_SERVER_NAME, tlsServerName)
                .with(Flag.AS, as)
                .with(Flag.AS_UID, asUid)
                .withAsGroups(asGroups)
                .withInsecureSkipTlsVerify(insecure)
                .withRequestTimeout(FlagValues.duration(
                        "--request-timeout", requestTimeout.matches("[0-9]+") ? requestTimeout + "s" : requestTimeout));
    }

    private Environment environment(Invocation invocation) {
        Terminal terminal = invocation.terminal();
        Environment process = invocation.environment();
        return new Environment(
                process.variables(),
                process.serviceAccount(),
                terminal.ttys().in(),
                terminal::warning,
                verbosity > 0 ? terminal::status : process.trace());
    }
}
