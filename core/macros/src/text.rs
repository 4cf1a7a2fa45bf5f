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

    let (template, mut parts) = (literal.value(), Vec::new());
    let mut rest = template.as_str();
    while let Some((words, placeholder)) = rest.split_once('{') {
        let (name, after) = placeholder.split_once('}').ok_or_else(|| mistake("a `{` is never closed"))?;
        let value = if name.is_empty() {
            let argument = arguments.next().ok_or_else(|| mistake("a `{}` has no argument"))?;
            quote!(&(#argument))
        } else {
            let variable = Ident::new(name, literal.span());
            quote!(&#variable)
        };
        parts.extend((!words.is_empty()).then(|| quote!(#words)));
        parts.push(value);
        rest = after;
    }
    parts.extend((!rest.is_empty()).then(|| quote!(#rest)));
    if arguments.next().is_some() {
        return Err(mistake("an argument has no `{}`"));
    }
    Ok(quote!(Text::default() #(.then(#parts))*).into())
}
