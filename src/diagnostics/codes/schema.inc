// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(schema_violation, "schema-violation", error,
            "The document breaks a schema in a way that has no code of its own.",
            "Compare the element with the schema that declares it.")
DAEKIT_CODE(empty_library, "empty-library", error, "A library holds none of the elements that it is for.",
            "Remove the library; `daekit fix` does.")
DAEKIT_CODE(illegal_name, "illegal-name", error, "An id, sid, name or symbol is not a legal XML name.",
            "Use letters, digits, '_', '-' and '.', and start with a letter or '_'.")
DAEKIT_CODE(facet_range, "facet-range", error, "A number is outside the range that the schema allows.",
            "Use a number within the range.")
DAEKIT_CODE(invalid_date, "invalid-date", error, "A date is not written as ISO 8601 date and time.",
            "Write it as in 2008-03-31T14:05:00Z.")
DAEKIT_CODE(invalid_number, "invalid-number", error, "A value that must be a number is not one.",
            "Write numbers as in -1.5e3, with white space between them.")
DAEKIT_CODE(invalid_enumeration, "invalid-enumeration", error,
            "A value is not one of the words that the schema lists.",
            "Use one of the listed words; letter case matters.")
DAEKIT_CODE(invalid_url, "invalid-url", error, "A URL or a path of sids is malformed.",
            "Write a literal '%', '#', '[' or ']' in a URL as %25, %23, %5B or %5D.")
DAEKIT_CODE(invalid_value, "invalid-value", error,
            "A boolean, an email address or hexadecimal data is malformed.",
            "Correct the value, or leave it out if it is optional.")
DAEKIT_CODE(list_length, "list-length", error, "A vector, colour or matrix has the wrong number of values.",
            "Give exactly as many values as the element takes.")
DAEKIT_CODE(element_order, "element-order", error, "An element is in the wrong place among its siblings.",
            "Move the element; `daekit fix` does.")
DAEKIT_CODE(missing_element, "missing-element", error, "A required element is missing.", "Add the element.")
DAEKIT_CODE(unknown_element, "unknown-element", error, "An element is not one that its parent may hold.",
            "Put data of your own in <extra><technique profile=\"NAME\">.")
DAEKIT_CODE(surplus_element, "surplus-element", error,
            "An element occurs too often, or beside another that excludes it.", "Remove one of them.")
DAEKIT_CODE(missing_attribute, "missing-attribute", error, "A required attribute is missing.",
            "Add the attribute.")
DAEKIT_CODE(unknown_attribute, "unknown-attribute", error, "An attribute is not one that its element may have.",
            "Put data of your own in <extra><technique profile=\"NAME\">.")
DAEKIT_CODE(stray_text, "stray-text", error, "An element that takes no text holds some.",
            "Remove the text, or make it a comment.")
