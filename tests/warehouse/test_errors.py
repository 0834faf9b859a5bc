from oncomart.warehouse.errors import suggestion


def test_a_name_that_begins_with_the_word_is_offered_before_a_look_alike():
    assert (
        suggestion("stage", ["AGE", "STAGE_AT_DIAGNOSIS"]) == "Did you mean `STAGE_AT_DIAGNOSIS`?"
    )
    assert suggestion("agee", ["AGE", "STAGE_AT_DIAGNOSIS"]) == "Did you mean `AGE`?"
