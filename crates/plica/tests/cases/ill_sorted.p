% Status : TypeError
% Guards against: a sort error being missed, or reported with internal variable names
% Note: the message should name Stream
tff(city_t,type, city: $tType).
tff(river_t,type, river: $tType).
tff(big_t,type, big: city > $o).
tff(a1,axiom, ! [Stream: river] : big(Stream)).
