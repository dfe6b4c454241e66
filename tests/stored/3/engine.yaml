name: flood-from-probed-number
about: An engine in which a probed number opens its safe neighbours, as a 0 would.
engine:
  flood: {spreads: usually or depth == 0}
