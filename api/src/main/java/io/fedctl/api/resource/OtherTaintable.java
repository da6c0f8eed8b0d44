package io.fedctl.api.resource;

/** An object of which fedctl needs to know nothing but its taints. */
record OtherTaintable(Resource resource) implements Taintable {}
