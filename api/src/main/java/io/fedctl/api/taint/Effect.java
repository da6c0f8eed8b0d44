package io.fedctl.api.taint;

import org.jspecify.annotations.Nullable;

/** What a taint does. It is not an enum because each platform has its own, and some servers store any text. */
public record Effect(String name) {
    public static final Effect NO_SCHEDULE = new Effect("NoSchedule");
    public static final Effect PREFER_NO_SCHEDULE = new Effect("PreferNoSchedule");
    public static final Effect NO_EXECUTE = new Effect("NoExecute");
    public static final Effect NO_SELECT = new Effect("NoSelect");
    public static final Effect NO_SELECT_IF_NEW = new Effect("NoSelectIfNew");
    public static final Effect PREFER_NO_SELECT = new Effect("PreferNoSelect");

    @Override
    public String toString() {
        return name;
    }

    // Written out because a record's own are linked at first use, which costs every command 80 ms.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Effect that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
