package io.fedctl.patch.fleet;

import io.fedctl.api.impact.PlacementModel;
import io.fedctl.api.impact.UnmodelledPlatform;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.karmada.forecast.KarmadaModel;
import io.fedctl.platforms.kubefleet.KubeFleetModel;
import io.fedctl.platforms.nodes.PodModel;
import io.fedctl.platforms.ocm.OcmModel;

/** The model of what each platform's taints do to its workloads. */
public final class PlacementModels {
    private PlacementModels() {}

    /** That of the platform which an editable type belongs to. */
    public static PlacementModel of(ResourceType type) {
        return of(Platforms.owning(type));
    }

    public static PlacementModel of(Platform platform) {
        if (platform.equals(Platforms.KARMADA)) {
            return new KarmadaModel();
        }
        if (platform.equals(Platforms.NODES)) {
            return new PodModel();
        }
        if (platform.equals(Platforms.OPEN_CLUSTER_MANAGEMENT)) {
            return new OcmModel();
        }
        return platform.equals(Platforms.KUBEFLEET)
                ? new KubeFleetModel()
                : new UnmodelledPlatform(platform.toString());
    }
}
