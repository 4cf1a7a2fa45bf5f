use yew::prelude::*;

pub fn heading(text: &'static str) -> Html {
    html! { <h2 class="caps">{ text }</h2> }
}

pub fn table(class: &'static str, headings: &[&str], rows: Vec<Html>) -> Html {
    html! {
        <table {class}>
            <thead><tr>for &heading in headings { <th>{ heading }</th> }</tr></thead>
            <tbody>{ rows }</tbody>
        </table>
    }
}

pub fn row(cells: &[&str]) -> Html {
    html! { <tr>for &cell in cells { <td>{ cell }</td> }</tr> }
}

/// Names and their values, without those that have none.
pub fn facts(facts: &[(&str, &str)]) -> Html {
    html! {
        <dl class="facts">
            for &(name, value) in facts.iter().filter(|(_, value)| !value.is_empty()) {
                <dt>{ name }</dt><dd>{ value }</dd>
            }
        </dl>
    }
}
