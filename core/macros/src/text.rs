use proc_macro::TokenStream;
use quote::quote;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Error, Expr, Ident, LitStr, Token};

pub fn expand(input: ParseStream) -> syn::Result<TokenStream> {
    let literal: LitStr = input.parse()?;
    input.parse::<Option<Token![,]>>()?;
    let mut arguments = Punctuated::<Expr, Token![,]>::parse_terminated(input)?.into_iter();
    let mistake = |cause| Error::new(literal.span(), cause);
    let value_at = |path: &str| {
        let names = path.split('.').map(|name| Ident::new(name, literal.span()));
        quote!(&#(#names).*)
    };

    let (template, mut calls) = (literal.value(), Vec::new());
    let mut rest = template.as_str();
    while let Some((words, placeholder)) = rest.split_once('{') {
        let (inside, after) = placeholder.split_once('}').ok_or_else(|| mistake("a `{` is never closed"))?;
        calls.extend((!words.is_empty()).then(|| quote!(then(#words))));
        calls.push(match inside.split('|').collect::<Vec<_>>()[..] {
            [""] => {
                let argument = arguments.next().ok_or_else(|| mistake("a `{}` has no argument"))?;
                quote!(then(&(#argument)))
            }
            [path] => {
                let value = value_at(path);
                quote!(then(#value))
            }
            [path, one, many] => {
                let number = value_at(path);
                quote!(then_either(#number, #one, #many))
            }
            _ => return Err(mistake("write a choice as `{nodes|is|are}`")),
        });
        rest = after;
    }
    calls.extend((!rest.is_empty()).then(|| quote!(then(#rest))));
    if arguments.next().is_some() {
        return Err(mistake("an argument has no `{}`"));
    }
    Ok(quote!(Text::default() #(.#calls)*).into())
}
