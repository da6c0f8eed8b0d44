package io.fedctl.patch.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class VersionedFleetTest {
    @Test
    void leavesNoMethodToTheInterfacesDefault() {
        assertThat(VersionedFleet.class.getMethods())
                .noneMatch(method -> method.getDeclaringClass().isInterface());
    }
}
