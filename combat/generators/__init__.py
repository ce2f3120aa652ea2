"""Maps made from a seed, each as a `Plan`."""
