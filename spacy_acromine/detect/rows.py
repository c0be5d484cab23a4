"""The scorer's features by name, and the rows of numbers that hold them.

To add a feature, put its name here, give it its value where that is known, and train again. Until
then it weighs nothing. A feature that is given no value is 0.
"""

from array import array
from typing import TypeAlias

FEATURES = tuple(
    """
    gain_per_letter initial_share joint_share adjacent_share inner_share inner_letters
    inner_joint_odds worst_joint_odds headless_words aliased_words has_verbatim_word
    case_conflicts function_givers opens_with_initial opens_inside_word is_exact is_clean
    words_per_letter is_one_word

    lacking_letters lacks_letter lacks_digit lacking_share lacks_first lacks_last moved_share
    first_is_moved

    first_is_silent silent_content has_silent_content silent_glued silent_slight silent_function
    has_silent_bracket trailing_words has_trailing silent_capitals silent_odds strangest_silent

    gain_behind has_best_gain lacks_more shorter_suffice

    is_whole_context is_whole_enclosure is_part_of_enclosure after_punctuation is_attached
    after_function_word function_before_belongs neighbour_opens
    neighbour_belongs neighbour_commonness neighbour_has_initial cuts_capitals starts_capitals
    first_is_function first_is_slight first_opens first_belongs
    first_commonness last_is_function last_closes last_commonness

    spans_definition has_comma has_semicolon has_conjunction holds_short_form length_ratio
    both_plural capitalised_share has_long_word is_one_token code_share repeats_first_word
    repeats_last_word names_firm

    short_length one_letter two_letters capital_share is_lower is_title starts_lower digit_share
    has_space has_punctuation is_plural is_unit is_roman short_commonness is_state is_name is_firm
    is_dotted is_genotype

    with_tail buried inside reversed listed after unbracketed set_off vouched borrowed
    names_person never_repeated repeats touches_before touches_both is_not_english

    frequency lf lf_share lf_to_best longer_share shorter_share
    is_unattested

    is_known is_listed is_trusted is_stated is_trusted_unmatched is_synonym known_count known_lead
    longer_known shorter_known rival_known
    """.split()  # noqa: SIM905
)
# A feature's place in a row: `row[AT["is_exact"]]`.
AT = {name: place for place, name in enumerate(FEATURES)}

Row: TypeAlias = "array[float]"
BLANK_ROW = array("f", [0] * len(FEATURES))
