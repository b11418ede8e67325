// The terminals of the grammar in phrasing.h, in the syntax of tokens.h. A word that is missing here makes a claim fail
// if it is in the link, so these lists decide what passes, and need not be complete.
#pragma once

// Comparatives. The first two lists compare any quantities, and the others only some.
#define FB_LESSER "less|fewer|lower|smaller|shorter"
#define FB_GREATER_WORDS "more|greater|higher|larger|bigger|longer"
#define FB_DOWNWARD_COMPARATIVES \
  FB_LESSER "|narrower|thinner|lighter|weaker|shallower|colder|cooler|earlier|sooner|closer|nearer|softer|dimmer"
#define FB_UPWARD_COMPARATIVES                                                                                         \
  FB_GREATER_WORDS "|wider|broader|thicker|heavier|stronger|deeper|taller|hotter|warmer|later|further|farther|stiffer" \
                   "|steeper|denser|brighter"
#define FB_FASTER_COMPARATIVES "faster|quicker"
#define FB_COMPARATIVES \
  FB_DOWNWARD_COMPARATIVES "|" FB_UPWARD_COMPARATIVES "|" FB_FASTER_COMPARATIVES "|slower|better|worse"

// Between "as" and "as".
#define FB_UPWARD_ADJECTIVES \
  "large|big|great|much|many|long|far|high|wide|tall|deep|thick|heavy|strong|stiff|steep|dense|hot|often|likely"
#define FB_DOWNWARD_ADJECTIVES "small|little|few|short|low|narrow|thin|light|weak"

// Changes.
#define FB_DOWNWARD_TRANSITIVE_VERBS \
  "decreas*|reduc*|lowers|lowered|cut*|narrow*|shrink*|shrank|shrunk|shorten*|weaken*|suppress*"
#define FB_UPWARD_TRANSITIVE_VERBS "increas*|rais*|widen*|lengthen*|boost*|enhanc*|amplifies|amplified|strengthen*"
#define FB_DOWNWARD_VERBS \
  FB_DOWNWARD_TRANSITIVE_VERBS "|fall*|fell|fallen|drop*|dropped|declin*|dip*|dipped|sink*|sank|down"
#define FB_UPWARD_VERBS FB_UPWARD_TRANSITIVE_VERBS "|ris*|rose|risen|grow*|grew|grown|climb*|up"
#define FB_DOWNWARD_NOUNS "decrease|reduction|decline|drop|fall"
#define FB_UPWARD_NOUNS "increase|rise|enhancement|excess"

// Ends `direction_word` if the number is in parentheses after that word.
#define FB_PARENTHESIS_SUFFIX " (…)"

// Bounds.
#define FB_UNDER_PREPOSITIONS "under|below|beneath|short of|shy of"
#define FB_OVER_PREPOSITIONS "over|above|beyond|past"
#define FB_EXCEEDING_VERBS "exceed*|surpass*|topped"
#define FB_MIRRORED_SIGNS "<|>|<=|>=|≤|≥|⩽|⩾|≲|≳|≪|≫"
#define FB_INTENSIFIERS "just|only|well|far|much|slightly|a little|barely|safely|comfortably|strictly|still"

#define FB_APPROACHING_HEDGES "nearly|almost"
#define FB_HEDGES "about|around|roughly|approximately|approx .|approx|ca .|circa|some|close to|near|≈|~|∼|≃|≅"

// Negations. A denial also reaches over one verb: "never rises above".
#define FB_DENIALS "not|never|\\not"
#define FB_NEGATIONS \
  FB_DENIALS "|no|none|nor|neither|nothing|nowhere|hardly|scarcely|rarely|seldom|few|fail* to|unable|no longer"

#define FB_ARTICLES "a|an"
#define FB_DEFINITE_DETERMINERS "the|its|their|our|this|these|those"
#define FB_DETERMINERS FB_DEFINITE_DETERMINERS "|each|every|all|both|any"
#define FB_COPULAS "is|are|was|were|be|been|stay*|remain*"
#define FB_CONDITION_PREPOSITIONS "of|at|after|before|for|with|from|on|in|across|by|all|="

// Words that say nothing of the number beside them.
#define FB_NEUTRAL_WORDS                                                                                 \
  FB_DETERMINERS                                                                                         \
  "|" FB_COPULAS "|" FB_ARTICLES "|that|it|they|them|we|there|one of|always|still|then|now|here|also"    \
  "|again|only|just|of|by|at|in|on|for|with|from|to|after|and|or|but|so|has|have|had|do|does|did|can|ca" \
  "|will|wo|li*|lay|tak*|took|last*|reach*|equal*|giv*|measur*|com*|get*|go*|keep*|kept|differ*|agre*"   \
  "|match*|chang*|vary|varies|conserved|mean|average|median|typical|total|value*|error*|seed*|run*"      \
  "|case*|long|wide|tall|high|deep|thick|across|apart|away|as much as|as many as|,|.|;|:|(|)|="

// Words that may change a number, and are therefore never taken for the name of something.
#define FB_RESERVED_WORDS                                                                                              \
  FB_COMPARATIVES "|" FB_NEGATIONS "|" FB_UNDER_PREPOSITIONS "|" FB_OVER_PREPOSITIONS "|" FB_EXCEEDING_VERBS           \
                  "|" FB_APPROACHING_HEDGES "|than|as|within|between|up|down|upward*|least|most|best|worst|max|min"    \
                  "|maximum|minimum|limit|plus|minus|tops|times|or|and|but|if|unless|except|dozen*|hundred*|thousand*" \
                  "|million*|billion*|percent*|cent|mille"
