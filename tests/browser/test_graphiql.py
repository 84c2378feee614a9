import json

from playwright.sync_api import expect


def test_graphiql_queries_and_subscribes_with_nothing_from_the_internet(tab, rest):
    def write(editor, text):
        tab.page.locator(editor).evaluate("(element, text) => element.CodeMirror.setValue(text)", text)

    tab.page.goto(f"{tab.url}/graphql")
    run, result = tab.page.locator(".graphiql-execute-button"), tab.page.locator(".result-window")
    expect(tab.page.locator(".graphiql-query-editor")).to_contain_text("ruleset")
    run.click()
    expect(result).to_contain_text("spags")

    game = rest.new_game()
    tab.press("Headers")
    headers = json.dumps({"Authorization": f"Bearer {game.token}"})
    write(".graphiql-editor-tool .graphiql-editor:not(.hidden) .CodeMirror", headers)
    query = f'subscription Live {{ updates(sessionId: "{game.id}", after: 0) {{ action }} }}'
    write(".graphiql-query-editor .CodeMirror", query)
    # GraphiQL reads what was typed a moment later, and then names its tab.
    expect(tab.page.get_by_role("tab")).to_contain_text("Live")
    run.click()
    game.writeNote(text="Hello")
    expect(result).to_contain_text("writeNote")
    assert all(request.url.startswith((tab.url, "data:")) for request in tab.requests)
